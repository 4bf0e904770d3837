import pytest
from django.test import Client

from commons.accounts.actions.own_data import delete_account
from commons.accounts.personal_data import HOLDINGS
from commons.moderation.actions import suspending
from commons.moderation.models import Report
from commons.notifications.models import Notification
from communities.discussions.actions import moderating, writing
from communities.models import Post, Topic
from recommender.errors import Forbidden, Refused
from recommender.models import Build, Person


@pytest.fixture
def reported(ann, bob, topic):
    """Bob's reply, which Ann has reported twice."""
    post = writing.reply(bob, topic.pk, "Buy pills")
    for _ in range(2):
        moderating.report(ann, post.pk, "spam", "An <advert>")
    return Report.objects.get()


def test_a_report_reaches_managers_and_staff_and_only_staff_see_who_made_it(
    signed_in, olive, staff, reported, told
):
    assert told(olive) == [("A report is waiting", "Wine Tasting", 1)]
    assert "An &lt;advert&gt;" in signed_in(olive).get("/c/wine/manage/reports/").text
    assert "Buy pills" in signed_in(staff).get("/staff/reports/").text
    (case,) = signed_in(olive).get("/api/v1/communities/wine/reports/").json()["results"]
    assert case["reports"][0]["reporter"] is None
    (case,) = signed_in(staff).get("/api/v1/reports/").json()["results"]
    assert case["reports"][0]["reporter"]["name"] == "ann"


def test_members_can_neither_see_nor_settle_reports(signed_in, ann, reported):
    client = signed_in(ann)
    for path in (
        "/c/wine/manage/reports/",
        "/api/v1/communities/wine/reports/",
        "/api/v1/reports/",
    ):
        assert client.get(path).status_code == 403
    for verb in ("dismiss", "uphold"):
        assert client.post(f"/reports/{reported.pk}/{verb}/").status_code == 404


def test_a_report_of_the_only_owner_goes_to_staff_unseen_by_the_owner(
    signed_in, ann, olive, staff, topic, told
):
    moderating.report(ann, writing.reply(olive, topic.pk, "Fool").pk, "abuse")
    assert told(staff)
    assert told(olive) == []
    assert "Fool" not in signed_in(olive).get("/c/wine/manage/reports/").text
    assert signed_in(olive).post(f"/reports/{Report.objects.get().pk}/dismiss/").status_code == 404


def test_a_dismissed_report_returns_only_after_an_edit(signed_in, ann, bob, olive, reported, told):
    signed_in(olive).post(f"/reports/{reported.pk}/dismiss/")
    moderating.report(ann, reported.target, "spam")
    assert Report.objects.get().dismissed
    assert told(olive) == []
    writing.edit(bob, reported.target, "Buy more pills")
    moderating.report(ann, reported.target, "spam")
    assert not Report.objects.get().dismissed


def test_staff_delete_a_reported_post_after_suspending_its_author(signed_in, bob, staff, reported):
    suspending.suspend(staff, bob.person_id)
    assert signed_in(staff).post(f"/api/v1/reports/{reported.pk}/uphold/").status_code == 204
    assert Post.objects.get(pk=reported.target).text == ""
    assert not Report.objects.exists()


def test_suspension_shuts_out_hides_and_uncounts_until_it_is_lifted(
    signed_in, bob, staff, wine, topic
):
    def state():
        wine.refresh_from_db()
        return wine.size, "Buy pills" in Client().get(topic.get_absolute_url()).text

    writing.reply(bob, topic.pk, "Buy pills")
    client, idle = signed_in(bob), signed_in(bob)
    signed_in(staff).post(f"/staff/suspensions/{bob.person_id}/", {"reason": "Spam"})
    assert state() == (2, False)
    assert Build.objects.latest("pk").trigger == Build.Trigger.PRIVACY
    assert client.post(f"/api/v1/topics/{topic.pk}/posts/", {"text": "x"}).status_code == 401
    with pytest.raises(Forbidden):
        writing.reply(bob, topic.pk, "x")
    assert signed_in(staff).delete(f"/api/v1/suspensions/{bob.person_id}/").status_code == 204
    assert state() == (3, True)
    assert idle.post("/api/v1/notifications/read-all/").status_code == 401
    assert signed_in(bob).get("/api/v1/notifications/").status_code == 200


def test_an_imported_person_is_found_and_suspended_in_every_community(signed_in, load, staff):
    load("memberships", "user,item", *(f"spammer,c{number}" for number in range(120)))
    person = Person.objects.get(key="spammer")
    path = f"/staff/suspensions/{person.pk}/"
    assert path in signed_in(staff).get("/staff/suspensions/?q=spammer").text
    signed_in(staff).post(path)
    assert set(person.memberships.values_list("community__size", flat=True)) == {0}


def test_the_site_keeps_its_staff_and_its_administrators(make_user, ann, bob, staff):
    admin = make_user("admin", is_staff=True, is_superuser=True)
    for actor, target in ((ann, bob), (staff, admin), (admin, admin)):
        with pytest.raises(Refused):
            suspending.suspend(actor, target.person_id)
    other = make_user("other", is_staff=True)
    suspending.suspend(staff, other.person_id)
    with pytest.raises(Forbidden):
        suspending.suspend(other, staff.person_id)


def test_erasure_removes_a_persons_words_and_leaves_the_replies(
    client, ann, bob, olive, wine, topic
):
    writing.start_topic(ann, wine, "Alone", "Nobody answers")
    writing.reply(bob, topic.pk, "Caps")
    writing.reply(olive, topic.pk, "Corks")
    moderating.report(bob, topic.posts.get(number=1).pk, "other", "Which keeps better?")
    (holding,) = [each for each in HOLDINGS if each.name == "discussions"]
    assert len(holding.export(ann.person)["posts"]) == 2
    delete_account(ann)
    assert list(Topic.objects.values_list("title", "author")) == [("", None)]
    assert set(Post.objects.values_list("text", flat=True)) == {"", "Caps", "Corks"}
    assert list(Notification.objects.values_list("title", flat=True)) == ["Untitled topic"]
    assert not Report.objects.exists()
    assert "Caps" in client.get(topic.get_absolute_url()).text
