import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from communities.discussions import listing
from communities.discussions.actions import moderating, reading, writing
from communities.models import Post, Reading, Topic
from recommender.models import ANONYMOUS, Viewer
from recommender.models.people import Block
from recommender.serving import buffer


def news(user):
    return [(each["title"], each["unread"]) for each in listing.news(Viewer.of(user))]


def test_a_posts_address_lands_on_its_page_even_after_deletions(client, bob, topic):
    posts = [writing.reply(bob, topic.pk, f"Reply {number}.") for number in range(2, 23)]
    moderating.delete_post(bob, posts[0].pk)
    assert client.get(posts[18].get_absolute_url()).url == f"/topics/{topic.pk}/#post-20"
    place = client.get(posts[19].get_absolute_url()).url
    assert place == f"/topics/{topic.pk}/?page=2#post-21"
    assert re.findall(r"Reply (\d+)\.", client.get(place).text) == ["21", "22"]


def test_reading_writes_only_through_the_buffer(signed_in, bob, topic):
    client = signed_in(bob)
    with CaptureQueriesContext(connection) as queries:
        client.get(topic.get_absolute_url())
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert news(bob) == [("Corks or caps", 1)]
    buffer.flush()
    assert news(bob) == []


def test_first_unread_is_the_first_post_by_someone_else_since_the_last_visit(
    signed_in, ann, bob, topic
):
    client = signed_in(bob)
    client.get(topic.get_absolute_url())
    buffer.flush()
    for author, text in ((bob, "a"), (ann, "b"), (ann, "c")):
        writing.reply(author, topic.pk, text)
    assert client.get(f"/topics/{topic.pk}/unread/").url.endswith("#post-3")
    assert "2 unread" in client.get("/c/wine/discussions/").text
    assert "2 unread" in client.get("/yours/").text
    client.post("/c/wine/discussions/read/")
    assert news(bob) == []


def test_a_mark_for_a_deleted_topic_does_not_lose_the_others(signed_in, bob, olive, wine, topic):
    other = writing.start_topic(olive, wine, "Other", "x").topic
    for each in (topic, other):
        signed_in(bob).get(each.get_absolute_url())
    moderating.delete_topic(olive, topic.pk)
    buffer.flush()
    assert Reading.objects.get(person=bob.person).topic == other


def test_home_leaves_out_muted_topics_and_other_peoples_communities(bob, member, topic):
    reading.set_following(bob, topic.pk, False)
    assert news(bob) == news(member) == []


def test_a_blocked_persons_posts_are_collapsed_for_the_blocker_alone(signed_in, ann, bob, topic):
    Block.objects.create(person=ann.person, blocked=bob.person)
    writing.reply(bob, topic.pk, "Caps")
    assert "someone you have blocked" in signed_in(ann).get(topic.get_absolute_url()).text
    assert "blocked" not in signed_in(bob).get(topic.get_absolute_url()).text
    assert news(ann) == []


@pytest.mark.parametrize(
    "path",
    [
        "/topics/{topic}/",
        "/topics/{topic}/unread/",
        "/topics/{topic}/reply/",
        "/posts/{post}/",
        "/posts/{post}/report/",
        "/api/v1/topics/{topic}/",
        "/api/v1/topics/{topic}/posts/",
        "/api/v1/topics/{topic}/reading/",
        "/api/v1/posts/{post}/",
        "/c/wine/discussions/",
        "/api/v1/communities/wine/topics/",
    ],
)
def test_a_private_communitys_discussions_are_unknown_outside(
    path, signed_in, bob, member, topic, change
):
    change(visibility="private")
    url = path.format(topic=topic.pk, post=topic.posts.get().pk)
    assert signed_in(bob).get(url, follow=True).status_code == 200
    assert signed_in(member).get(url).status_code == 404
    assert not Topic.objects.visible_to(ANONYMOUS)
    assert not Post.objects.visible_to(ANONYMOUS)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/c/wine/discussions/",
        "/c/wine/manage/reports/",
        "/topics/{}/",
        "/notifications/",
        "/api/v1/communities/wine/topics/",
        "/api/v1/topics/{}/posts/",
    ],
)
def test_longer_lists_take_no_more_queries(path, signed_in, joined, ann, olive, wine, topic):
    client, counts = signed_in(olive), []
    for name in ("cy", "di", "ed"):
        author = joined(name)
        other = writing.start_topic(author, wine, name, "x").topic
        reading.set_following(olive, other.pk, True)
        writing.reply(ann, other.pk, "y")
        moderating.report(ann, writing.reply(author, topic.pk, "z").pk, "spam")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(topic.pk)).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2] <= 14
