"""Recent topics in one member's own order, from three bounded queries."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Now
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from communities.discussions.listing import NEWS_FOR, blocked_by
from communities.models import Membership, Reading, Topic, Vote
from recommender.models import Viewer
from recommender.serving.ranking import Reason, rank
from recommender.sql import Among, compiled

# The latest topics that are ranked, the viewer's latest votes, and the latest votes on each topic.
CANDIDATES, HISTORY, VOTES_PER_TOPIC = 100, 50, 60

REASONS: dict[Reason, str | Promise] = {
    "alike": _("Members who rate as you do found this useful"),
    "opposed": _("Members who tend to disagree with you passed on this"),
    "taste": _("Likely to suit you, going by your ratings"),
    "popular": _("Most members who rated this found it useful"),
    "recent": _("One of the latest topics"),
    "unlikely": _("Less likely to suit you, going by your ratings"),
    "unpopular": _("Members rated this below other topics"),
    "rated": _("You have rated this"),
}


class Pick(NamedTuple):
    id: int
    title: str
    community: str
    slug: str
    last_posted: datetime
    may_vote: bool
    useful: bool | None
    reason: Reason

    @property
    def why(self) -> str:
        return str(REASONS[self.reason])


class Picks(NamedTuple):
    ranked: list[Pick]
    # What the viewer said is not for them.
    left_out: list[Pick]


def picks(person: int, community: int | None = None) -> Picks:
    """From one of the person's communities; or from all of them, of the last 30 days.

    Never their own topics, whose reasons would tell an author how readers are voting.
    """
    rows = _candidates(community is None, person=person, community=community)
    topics = {row[0]: row for row in rows}
    found = Picks([], [])
    if not topics:
        return found
    own = dict(_history(person=person))
    own |= {pk: row[-1] for pk, row in topics.items() if row[-1] is not None}
    votes = _votes(person=person, topics=list(topics.keys() | own.keys()))
    votes += [(person, pk, useful) for pk, useful in own.items()]
    for pk, reason in rank(person, votes, list(topics)):
        title, name, slug, moment, archived, stored = topics[pk][1:]
        useful = None if stored is None else bool(stored)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        pick = Pick(pk, title, name, slug, moment, not archived, useful, reason)
        (found.left_out if useful is False else found.ranked).append(pick)
    return found


def own_vote(viewer: Viewer, topic: Topic) -> bool | None:
    return topic.votes.filter(person=viewer.person_id).values_list("useful", flat=True).first()


@compiled
def _candidates(everywhere: bool, *, person: int, community: int | None) -> QuerySet[Any, Any]:
    viewer = Viewer(person)
    joined = Membership.objects.current().of(viewer).values("community")
    muted = Reading.objects.filter(person=person, topic=OuterRef("pk"), following=False)
    own = Vote.objects.filter(person=person, topic=OuterRef("pk"))
    by_others = Topic.objects.visible_to(viewer).exclude(author=person)
    topics = by_others.filter(~Exists(muted), ~blocked_by(viewer), community__in=joined)
    if everywhere:
        topics = topics.filter(last_posted__gt=Now() - NEWS_FOR)
    else:
        topics = topics.filter(community=community)
    rows = topics.order_by("-last_posted", "-pk").values_list(
        "pk",
        "title",
        "community__title",
        "community__slug",
        "last_posted",
        "community__archived",
        Subquery(own.values("useful")),
    )
    return rows[:CANDIDATES]


@compiled
def _history(*, person: int) -> QuerySet[Any, Any]:
    """Only of topics still in sight, so that nothing from a closed community moves the order."""
    in_sight = Topic.objects.visible_to(Viewer(person)).filter(pk=OuterRef("topic"))
    own = Vote.objects.filter(Exists(in_sight), person=person)
    return own.order_by("-pk").values_list("topic", "useful")[:HISTORY]


@compiled
def _votes(*, person: int, topics: list[int]) -> QuerySet[Any, Any]:
    """Other people's. Each topic's are one range of an index, however many it has."""
    latest = Vote.objects.filter(topic=OuterRef("pk")).order_by("-pk").values("pk")
    first = Coalesce(Subquery(latest[VOTES_PER_TOPIC - 1 : VOTES_PER_TOPIC]), 0)
    wanted = Topic.objects.filter(pk__in=Among(topics), votes__pk__gte=first).values("votes__pk")
    others = Vote.objects.counted().filter(pk__in=wanted).exclude(person=person)
    return others.values_list("person", "topic", "useful")
