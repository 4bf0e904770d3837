"""Unread marks, following and muting."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Subquery

from commons.accounts.models import User
from commons.notifications.actions import mark_seen
from communities.discussions import rules
from communities.models import Community, Post, Reading, Topic
from recommender import sql
from recommender.models import Person, Viewer
from recommender.serving import buffer


class Visit(NamedTuple):
    person: int
    topic: int
    number: int
    urls: list[str]


def note_shown(viewer: Viewer, posts: Sequence[Post]) -> None:
    """Soon, these posts of one topic and all before them count as read. Waits for no lock."""
    if viewer.person_id and posts:
        urls = [post.get_absolute_url() for post in posts]
        buffer.put(_write, Visit(viewer.person_id, posts[0].topic_id, posts[-1].number, urls))


@transaction.atomic
def mark_read(actor: User, topic_id: int, number: int) -> None:
    """Up to the post with this number."""
    topic = rules.find_topic(Viewer.of(actor), topic_id)
    number = min(number, topic.last_number)
    urls = [post.get_absolute_url() for post in topic.posts.filter(number__lte=number).only("pk")]
    _write([Visit(actor.person_id, topic.pk, number, urls)])


@transaction.atomic
def mark_all_read(actor: User, community: Community) -> None:
    topics = Topic.objects.visible_to(Viewer.of(actor)).filter(community=community)
    _ensure([(actor.person_id, pk) for pk in topics.values_list("pk", flat=True)])
    end = Subquery(Topic.objects.filter(pk=OuterRef("topic")).values("last_number"))
    Reading.objects.filter(person=actor.person_id, topic__in=topics).update(seen=end)


@transaction.atomic
def set_following(actor: User, topic_id: int, following: bool | None) -> None:
    """A muted topic stays muted when its reader posts in it, and stays off their home page."""
    topic = rules.find_topic(Viewer.of(actor), topic_id)
    _ensure([(actor.person_id, topic.pk)])
    topic.readings.filter(person=actor.person_id).update(following=following)


def _write(visits: list[Visit]) -> None:
    """A topic or a person may have gone since the visit."""
    people = Person.objects.filter(pk__in={each.person for each in visits}).only("pk").in_bulk()
    topics = Topic.objects.filter(pk__in={each.topic for each in visits}).only("pk").in_bulk()
    grouped = defaultdict(list)
    for visit in visits:
        if visit.person in people and visit.topic in topics:
            grouped[visit.person, visit.topic].append(visit)
    _ensure(list(grouped))
    for (person, topic), own in grouped.items():
        furthest = max(visit.number for visit in own)
        Reading.objects.filter(person=person, topic=topic, seen__lt=furthest).update(seen=furthest)
        mark_seen(person, rules.thread_key(topic), {url for visit in own for url in visit.urls})


def _ensure(pairs: list[tuple[int, int]]) -> None:
    if pairs:
        people, topics = zip(*pairs, strict=True)
        sql.insert(Reading, {"person_id": people, "topic_id": topics, "seen": [0] * len(pairs)})
