"""Topics and posts as one viewer sees them."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Now

from communities.models import Membership, Post, Reading, Topic
from communities.models.discussion import PostQuerySet, TopicQuerySet
from recommender.models import Viewer
from recommender.models.people import Block
from recommender.sql import compiled

NEWS_FOR = timedelta(days=30)
NEWS_ON_HOME = 6


def topics(viewer: Viewer) -> TopicQuerySet:
    """Pinned first, then by latest post, with `replies` and what `_with_marks` adds."""
    replies = Post.objects.shown().filter(number__gt=1)
    found = _with_marks(Topic.objects.visible_to(viewer), viewer).select_related("author")
    return found.annotate(replies=_count(replies)).order_by("-pinned", "-last_posted", "-pk")


def posts(viewer: Viewer, topic: Topic) -> PostQuerySet:
    """The shown posts of a topic that the viewer has found, in order, with `blocked`."""
    shown = Post.objects.shown().filter(topic=topic).select_related("author")
    return shown.annotate(blocked=blocked_by(viewer)).order_by("number")


def reading(viewer: Viewer, topic: Topic) -> Reading:
    return topic.readings.filter(person=viewer.person_id).first() or Reading()


def first_unread(viewer: Viewer, topic: Topic) -> Post | None:
    """If there is none, the last post."""
    own = Post.objects.filter(topic=topic).order_by("number")
    later = _worth_reading(viewer) & own.filter(number__gt=reading(viewer, topic).seen)
    return later.first() or own.shown().last()


def news(viewer: Viewer) -> list[dict[str, Any]]:
    """The latest topics with unread posts in the viewer's communities, from one query."""
    names = ("id", "title", "community", "seen", "unread")
    rows = _news(person=viewer.person_id) if viewer.person_id else []
    return [dict(zip(names, row, strict=True)) for row in rows]


@compiled
def _news(*, person: int) -> QuerySet[Any, Any]:
    viewer = Viewer(person)
    joined = Membership.objects.current().of(viewer).values("community")
    muted = Reading.objects.filter(person=person, topic=OuterRef("pk"), following=False)
    recent = Topic.objects.visible_to(viewer).filter(
        ~Exists(muted), community__in=joined, last_posted__gt=Now() - NEWS_FOR
    )
    fresh = _with_marks(recent, viewer).filter(
        blocked=False, last_number__gt=F("seen"), unread__gt=0
    )
    rows = fresh.order_by("-last_posted").values_list(
        "pk", "title", "community__title", "seen", "unread"
    )
    return rows[:NEWS_ON_HOME]


def _with_marks(topics: TopicQuerySet, viewer: Viewer) -> Any:
    """Adds the number last `seen`, how many posts are `unread`, and if its author is `blocked`."""
    own = Reading.objects.filter(person=viewer.person_id, topic=OuterRef("pk"))
    return topics.annotate(
        seen=Coalesce(Subquery(own.values("seen")), 0),
        unread=_count(_worth_reading(viewer).filter(number__gt=OuterRef("seen"))),
        blocked=blocked_by(viewer),
    )


def _worth_reading(viewer: Viewer) -> PostQuerySet:
    if viewer.person_id is None:
        return Post.objects.none()
    return Post.objects.shown().exclude(author=viewer.person_id).filter(~blocked_by(viewer))


def blocked_by(viewer: Viewer) -> Exists:
    """One way only, so that nobody learns who has blocked them."""
    return Exists(Block.objects.filter(person=viewer.person_id, blocked=OuterRef("author")))


def _count(posts: PostQuerySet) -> Coalesce:
    its_own = posts.filter(topic=OuterRef("pk")).order_by().values("topic")
    return Coalesce(its_own.annotate(n=Count("*")).values("n"), 0)
