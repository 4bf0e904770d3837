"""Letting the choices of friends, their friends, and compatriots count for more."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q, QuerySet

from recommender.algorithms import Histories, lookup
from recommender.builds import signals
from recommender.builds.personal import model_of
from recommender.builds.signals import Origin
from recommender.builds.store import Published
from recommender.models import Domain, Friendship
from recommender.models.people import friends_of, kept_apart
from recommender.serving.histories import History
from recommender.sql import Among, compiled

FRIENDS, FURTHER, COUNTRY = CIRCLES = ("friends", "friends-of-friends", "country")
# The most that each can add, as a share of the best score.
WEIGHTS = {FRIENDS: 0.6, FURTHER: 0.3, COUNTRY: 0.3}
MOST_PEOPLE = 100


class Lift(NamedTuple):
    circle: str
    # From 0 to 1, for each of the part's items.
    share: np.ndarray
    # How many of the circle chose each, where that may be told.
    counts: np.ndarray | None = None


def lifts(domain: Domain, part: Published, history: History) -> Iterator[Lift]:
    if {FRIENDS, FURTHER} & set(history.favoured):
        friends = [pk for (pk,) in _friends(person=history.person)][:MOST_PEOPLE]
        if FRIENDS in history.favoured:
            yield _chosen_by(domain, part, FRIENDS, friends, least=1)
        if FURTHER in history.favoured:
            linked = {pk for pair in _friendships(ids=friends) for pk in pair}
            further = linked - {*friends, history.person, *kept_apart(history.person)}
            yield _chosen_by(domain, part, FURTHER, sorted(further)[:MOST_PEOPLE], least=2)
    country, model = history.attributes.get("country"), model_of(part, "stereotype")
    if COUNTRY in history.favoured and country and model:
        nothing = history.as_row(part.arrays["items"], history.liked.where(np.zeros(0, int))).matrix
        there, anywhere = (
            model.score(Histories(nothing, [groups]))[0] for groups in ([f"country:{country}"], [])
        )
        above = (there - anywhere).clip(min=0)
        yield Lift(COUNTRY, above / (above.max(initial=0) or 1))


def _chosen_by(domain: Domain, part: Published, circle: str, people: list[int], least: int) -> Lift:
    """Only what anyone could see of them: on the site, their memberships."""
    theirs = signals.of_people(domain, people)
    shown = theirs.where(theirs.origin == (Origin.JOIN if domain.memberships else Origin.FEEDBACK))
    columns = lookup.positions(part.arrays["items"], shown.liked(None).item)
    counts = np.bincount(columns[columns >= 0], minlength=len(part.arrays["items"]))
    return Lift(circle, np.where(counts >= least, counts / (counts + 2), 0), counts)


@compiled
def _friends(*, person: int) -> QuerySet[Any, Any]:
    return friends_of(person).order_by("other")


@compiled
def _friendships(*, ids: list[int]) -> QuerySet[Any, Any]:
    either = Q(first__in=Among(ids)) | Q(second__in=Among(ids))
    return Friendship.objects.current().filter(either).values_list("first", "second")
