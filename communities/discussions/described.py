"""Discussions as the engine reads them, to find spam, and as an import adds to them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Case, F, QuerySet, Value, When
from django.utils import timezone

from communities.models import Post, Topic
from communities.models.discussion import PostQuerySet, WithdrawnPost
from recommender.models.domain import NewPost, Posts
from recommender.models.spam import fingerprint
from recommender.sql import Among

TITLE_LENGTH = 80


def remember_withdrawn(posts: PostQuerySet) -> None:
    """Call it before their text changes or goes."""
    WithdrawnPost.objects.bulk_create(
        WithdrawnPost(person_id=person, fingerprint=fingerprint(text, time))
        for person, text, time in _described(posts).values_list("person", "text", "time")
    )


def _described(posts: PostQuerySet) -> QuerySet[Any]:
    return posts.filter(deleted=False, author__isnull=False).annotate(
        person=F("author"),
        item=F("topic__community"),
        heading=Case(When(number=1, then="topic__title"), default=Value("")),
        time=Case(When(undated=False, then="created")),
    )


def _add(posts: Sequence[NewPost]) -> None:
    """A file does not say what answers what, so each post opens a topic."""
    now = timezone.now()
    topics = Topic.objects.bulk_create(
        Topic(
            community_id=post.item_id,
            author_id=post.person_id,
            title=_title(post.text),
            created=post.time or now,
            last_posted=post.time or now,
            last_number=1,
        )
        for post in posts
    )
    Post.objects.bulk_create(
        Post(
            topic=topic,
            number=1,
            author_id=post.person_id,
            text=post.text,
            created=topic.created,
            undated=post.time is None,
            spam=post.spam,
        )
        for post, topic in zip(posts, topics, strict=True)
    )


def _title(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= TITLE_LENGTH else line[:TITLE_LENGTH].rsplit(" ", 1)[0] + "…"


def _withdrawn(people: Sequence[int]) -> set[tuple[int, str]]:
    theirs = WithdrawnPost.objects.filter(person__in=Among(people))
    return set(theirs.values_list("person", "fingerprint"))


POSTS = Posts(lambda: _described(Post.objects.all()), _add, _withdrawn)
