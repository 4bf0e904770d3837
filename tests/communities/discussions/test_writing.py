import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from communities.actions.merging import merge
from communities.discussions.actions import moderating, writing
from communities.domain import DOMAIN
from communities.models import Community, Membership, Post, Topic
from recommender.errors import Forbidden, Refused

JSON = {"content_type": "application/json"}


def test_a_member_starts_a_topic_that_a_visitor_reads(client, signed_in, ann):
    form = {"title": "<i>Corks</i>", "text": "**Why** <script>x</script>"}
    url = signed_in(ann).post("/c/wine/discussions/new/", form).url
    page = client.get(url).text
    assert "<strong>Why</strong> &lt;script&gt;" in page
    assert "<i>Corks" not in page + client.get("/c/wine/discussions/").text


def test_posting_raises_activity_and_outdates_the_build(ann, topic):
    before = DOMAIN.catalogue().revision
    writing.reply(ann, topic.pk, "Anyone?")
    assert ann.person.memberships.get().activity == 2
    assert DOMAIN.catalogue().revision > before


def test_concurrent_double_submits_post_once(transactional_db, bob, wine, topic):
    start = threading.Barrier(2)

    def send(_):
        start.wait()
        try:
            return writing.reply(bob, topic.pk, "Caps").pk, writing.start_topic(
                bob, wine, "T", "x"
            ).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(send, range(2)))) == 1
    assert (
        bob.person.memberships.get().activity == Post.objects.filter(author=bob.person).count() == 2
    )


@pytest.mark.parametrize(
    ("obstacle", "status"),
    [("locked", 400), ("archived", 400), ("banned", 403), ("deleted", 404), ("signed out", 403)],
)
def test_a_refused_reply_keeps_its_text(obstacle, status, signed_in, bob, olive, topic, change):
    client = signed_in(bob)
    {
        "locked": lambda: moderating.mark_topic(olive, topic.pk, locked=True),
        "archived": lambda: change(archived=True),
        "banned": lambda: bob.person.memberships.update(state=Membership.State.BANNED),
        "deleted": lambda: moderating.delete_topic(olive, topic.pk),
        "signed out": client.logout,
    }[obstacle]()
    answer = client.post(f"/topics/{topic.pk}/reply/", {"text": "My <long> thoughts"})
    assert answer.status_code == status
    assert "My &lt;long&gt; thoughts</textarea>" in answer.text
    by_api = client.post(f"/api/v1/topics/{topic.pk}/posts/", {"text": "x"})
    assert by_api.status_code == (401 if obstacle == "signed out" else status)
    assert not Post.objects.filter(author=bob.person).exists()


def test_posting_too_fast_is_refused(bob, topic):
    for number in range(6):
        writing.reply(bob, topic.pk, str(number))
    with pytest.raises(Refused, match="very quickly"):
        writing.reply(bob, topic.pk, "more")


def test_a_text_is_limited_to_what_the_editor_states(bob, topic):
    assert len(writing.reply(bob, topic.pk, "a\r\n" * 4999 + "aa").text) == 10_000
    for text in ("a" * 10_001, " \0\n"):
        with pytest.raises(Refused):
            writing.reply(bob, topic.pk, text)


def test_a_preview_saves_nothing(signed_in, bob, topic):
    for path in (f"/topics/{topic.pk}/reply/", "/posts/preview/"):
        assert "<em>so</em>" in signed_in(bob).post(path, {"text": "*so*", "preview": ""}).text
    assert Post.objects.count() == 1


def test_only_the_author_edits_and_the_post_says_so(client, signed_in, ann, staff, topic):
    post = topic.posts.get()
    with pytest.raises(Forbidden):
        writing.edit(staff, post.pk, "Mine now")
    assert "edited" not in client.get(topic.get_absolute_url()).text
    signed_in(ann).post(f"/posts/{post.pk}/edit/", {"title": "Corks", "text": "Better?"})
    page = client.get(topic.get_absolute_url()).text
    assert all(words in page for words in ("<h1>Corks</h1>", "Better?", "edited"))


def test_only_managers_pin_lock_and_delete_what_others_wrote(signed_in, bob, olive, topic):
    url, marks = f"/api/v1/topics/{topic.pk}/", {"pinned": True, "locked": True}
    assert signed_in(bob).patch(url, marks, **JSON).status_code == 403
    assert signed_in(bob).delete(url).status_code == 403
    assert signed_in(bob).delete(f"/api/v1/posts/{topic.posts.get().pk}/").status_code == 403
    assert signed_in(olive).patch(url, marks, **JSON).json().items() >= marks.items()
    assert writing.reply(olive, topic.pk, "Locked, because it is settled.").number == 2


def test_an_archive_is_read_only_except_for_removals_by_staff(ann, staff, topic, change):
    change(archived=True)
    post = topic.posts.get()
    for attempt in (
        lambda: writing.edit(ann, post.pk, "x"),
        lambda: moderating.delete_post(ann, post.pk),
    ):
        with pytest.raises(Refused, match="archived"):
            attempt()
    moderating.delete_post(staff, post.pk)
    assert not Topic.objects.exists()


def test_a_deleted_opening_post_takes_its_title_and_leaves_the_replies(ann, bob, topic, told):
    writing.reply(bob, topic.pk, "Caps")
    moderating.delete_post(ann, topic.posts.get(number=1).pk)
    assert list(Post.objects.order_by("number").values_list("text", flat=True)) == ["", "Caps"]
    assert Topic.objects.get().title == ""
    assert told(ann) == [("bob replied", "Untitled topic", 1)]


def test_a_hidden_member_is_warned_that_posting_shows_their_name(signed_in, ann, bob, topic):
    bob.person.memberships.update(hidden=True)
    for path in (topic.get_absolute_url(), "/c/wine/discussions/new/"):
        assert "posting shows your name" in signed_in(bob).get(path).text
        assert "posting shows your name" not in signed_in(ann).get(path).text


def test_topics_reports_and_notifications_follow_a_merge(
    client, load, staff, ann, bob, wine, topic, told, signed_in
):
    load("communities", "item", "vino")
    moderating.report(ann, writing.reply(bob, topic.pk, "Caps").pk, "spam")
    merge(staff, wine, Community.objects.get(key="vino"))
    assert "Corks or caps" in client.get("/c/vino/discussions/").text
    assert ("bob replied", "Corks or caps", 1) in told(ann)
    assert signed_in(staff).get("/api/v1/communities/vino/reports/").json()["count"] == 1
