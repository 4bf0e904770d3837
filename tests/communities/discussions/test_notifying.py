from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from commons.notifications import inbox, mailing, tasks
from commons.notifications.actions import notify
from commons.notifications.models import Notification
from communities.discussions.actions import moderating, reading, writing
from communities.models import Membership
from recommender.errors import Refused
from recommender.models import Person, Viewer
from recommender.models.people import Block
from recommender.serving import buffer


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and lets the worker take its turn."""

    def wait(**span):
        moment = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        tasks.tick()

    return wait


@pytest.fixture
def outbox(settings, mailoutbox, ann):
    """Ann has asked for mail."""
    settings.HAS_MAIL, settings.SITE_URL = True, "https://social.example.org"
    settings.ALLOWED_HOSTS = ["testserver", "social.example.org"]
    EmailAddress.objects.create(user=ann, email=ann.email, verified=True, primary=True)
    mailing.set_subscribed(ann, True)
    return mailoutbox


def test_a_reply_reaches_participants_and_followers_but_not_its_author(
    ann, bob, olive, member, topic, told
):
    reading.set_following(member, topic.pk, True)
    writing.reply(bob, topic.pk, "Caps")
    assert told(ann) == told(member) == [("bob replied", "Corks or caps", 1)]
    assert told(bob) == told(olive) == []


def test_a_muted_topic_stays_muted_after_posting(ann, bob, topic, told):
    reading.set_following(ann, topic.pk, False)
    writing.reply(ann, topic.pk, "Bye")
    writing.reply(bob, topic.pk, "Caps")
    assert told(ann) == []


def test_a_burst_is_one_entry_that_opens_at_its_first_reply(
    signed_in, ann, bob, topic, django_assert_num_queries
):
    posts = [writing.reply(bob, topic.pk, str(number)) for number in range(15)]
    assert Notification.objects.count() == 10
    with django_assert_num_queries(1):
        assert inbox.unread_count(Viewer.of(ann)) == 1
    client, url = signed_in(ann), f"/notifications/{Notification.objects.latest('pk').pk}/read/"
    assert "Notifications: 1 unread" in client.get("/").text
    assert signed_in(bob).post(url).status_code == 404
    assert client.post(url, {"open": ""}).url == posts[0].get_absolute_url()
    assert inbox.unread_count(Viewer.of(ann)) == 0


def test_reading_the_reply_reads_its_notification(signed_in, ann, bob, topic):
    writing.reply(bob, topic.pk, "Caps")
    signed_in(ann).get(topic.get_absolute_url())
    buffer.flush()
    assert Notification.objects.get().read


def test_people_without_accounts_are_skipped_and_text_stays_text(signed_in, ann):
    imported = Person.objects.create(realm="site", key="x")
    notify([imported.pk, ann.person_id], "<b>Hi</b>", "/")
    assert Notification.objects.get().person == ann.person
    assert "&lt;b&gt;Hi" in signed_in(ann).get("/notifications/").text


@pytest.mark.parametrize(
    "loss", ["shut out", "post deleted", "topic deleted", "blocked", "suspended"]
)
def test_what_can_no_longer_be_seen_is_neither_shown_nor_mailed(
    loss, ann, bob, olive, topic, change, told, outbox, later
):
    change(visibility="private")
    post = writing.reply(bob, topic.pk, "Caps")
    assert told(ann)
    {
        "shut out": lambda: ann.person.memberships.update(state=Membership.State.BANNED),
        "post deleted": lambda: moderating.delete_post(bob, post.pk),
        "topic deleted": lambda: moderating.delete_topic(olive, topic.pk),
        "blocked": lambda: Block.objects.create(person=ann.person, blocked=bob.person),
        "suspended": lambda: Person.objects.filter(pk=bob.person_id).update(suspended=True),
    }[loss]()
    assert (told(ann), inbox.unread_count(Viewer.of(ann))) == ([], 0)
    later(minutes=11)
    assert outbox == []


def test_old_notifications_are_pruned(ann, later):
    notify([ann.person_id], "Hi", "/")
    later(days=89)
    assert Notification.objects.exists()
    later(days=2)
    assert not Notification.objects.exists()


def test_mail_is_batched_and_goes_only_to_those_who_asked(ann, bob, outbox, later):
    for text in ("One", "Two"):
        notify([ann.person_id, bob.person_id], text, f"/{text}/")
    later(minutes=1)
    assert outbox == []
    later(minutes=10)
    (mail,) = outbox
    assert mail.to == ["ann@example.org"]
    assert all(f"https://social.example.org/{text}/" in mail.body for text in ("One", "Two"))
    notify([ann.person_id], "Three", "/")
    later(minutes=30)
    assert len(outbox) == 1
    later(minutes=31)
    assert "Three" in outbox[1].body
    assert "One" not in outbox[1].body


def test_mail_waits_for_a_server_that_is_down_and_then_goes_once(ann, outbox, later):
    def refuse(self, messages):
        raise ConnectionRefusedError

    notify([ann.person_id], "One", "/")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
        later(minutes=11)
    assert outbox == []
    later(minutes=6)
    later(hours=2)
    assert len(outbox) == 1


def test_mail_needs_a_verified_address_then_and_now(ann, bob, outbox, later):
    with pytest.raises(Refused, match="Verify"):
        mailing.set_subscribed(bob, True)
    notify([ann.person_id], "One", "/")
    EmailAddress.objects.update(verified=False)
    later(minutes=11)
    assert outbox == []


def test_one_click_unsubscribes_without_a_sign_in(ann, outbox, later):
    notify([ann.person_id], "One", "/")
    later(minutes=11)
    link = outbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    path, client = link.removeprefix("https://social.example.org"), Client(enforce_csrf_checks=True)
    assert client.get(path).status_code == 200
    assert client.post(path[:-2] + "/").status_code == 404
    assert mailing.is_subscribed(ann.person_id)
    client.post(path, {"List-Unsubscribe": "One-Click"})
    assert not mailing.is_subscribed(ann.person_id)


def test_without_a_mail_server_the_tab_says_so(signed_in, ann):
    assert "does not send notifications" in signed_in(ann).get("/accounts/notifications/").text
