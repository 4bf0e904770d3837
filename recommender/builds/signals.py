"""Every signal of a catalogue, and what each is worth. Builds and live histories both read this."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from django.db.models import (
    Case,
    Exists,
    Expression,
    F,
    FloatField,
    Max,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Least

from recommender.models import SITE_REALM, Domain, Feedback, Rating, Signal, Taste
from recommender.models.feedback import DISMISS, DWELL, VIEW
from recommender.models.people import suspended_people
from recommender.sql import Among, Epoch, compiled, packed

# A join, a purchase or a liked rating is worth 1.
POST, MOST_FROM_POSTS = 0.1, 2.0
VISIT, MINUTE = 0.1, 0.05
# Less than this, such as two short visits, says nothing yet.
LEAST = 0.25

Scale = tuple[float, float]


class Origin(IntEnum):
    """Of several for one item, the highest names it in a reason."""

    # Keeps the item out of the person's lists, and says nothing else.
    HELD = 0
    DISMISSED = 1
    # Visits and reading time: the item may still be recommended.
    VISITS = 2
    POSTS = 3
    FEEDBACK = 4
    # The amount is the rating. The client's own overrides an imported one.
    IMPORTED_RATING = 5
    RATING = 6
    JOIN = 7


class Source(NamedTuple):
    origin: Origin
    # Of the client's signal or the engine's table, for its rows and the names of its fields.
    signal: Signal
    rows: QuerySet[Any]
    # None is 1.
    amount: Expression | F | None = None
    # Unix seconds, or 0.
    time: Expression | None = None


class Signals(NamedTuple):
    """Parallel arrays. People and items are ids."""

    person: np.ndarray
    item: np.ndarray
    amount: np.ndarray
    time: np.ndarray
    origin: np.ndarray

    def where(self, chosen: np.ndarray) -> "Signals":
        return Signals(*(column[chosen] for column in self))

    def ratings(self) -> "Signals":
        """One for each person and item, in that order."""
        rated = self.where((self.origin == Origin.RATING) | (self.origin == Origin.IMPORTED_RATING))
        order, starts = rated._runs(rated.origin != Origin.RATING)
        return rated.where(order[starts])

    def liked(self, scale: Scale | None) -> "Signals":
        """One for each person and item, in that order: its strength, and when it began.

        A rating from the middle of the scale up counts as 1. A lower one, or a dismissal,
        cancels whatever else the person did with the item.
        """
        ratings = self.ratings()
        low = ratings.amount < (sum(scale) / 2 if scale else -np.inf)
        ratings = ratings._replace(amount=np.where(low, -np.inf, 1))
        others = self.where(
            (self.origin > Origin.HELD) & (self.origin < Origin.IMPORTED_RATING)
            | (self.origin == Origin.JOIN)
        )
        others.amount[others.origin == Origin.DISMISSED] = -np.inf
        every = Signals(*map(np.concatenate, zip(others, ratings, strict=True)))
        order, starts = every._runs()
        if not len(order):
            return every
        merged = Signals(
            every.person[order[starts]],
            every.item[order[starts]],
            np.add.reduceat(every.amount[order], starts),
            np.fmin.reduceat(every.time[order], starts),
            np.maximum.reduceat(every.origin[order], starts),
        )
        return merged.where(
            (merged.amount >= LEAST) | (merged.amount > 0) & (merged.origin > Origin.VISITS)
        )

    def _runs(self, then: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The order by person and item, and where in it each pair starts."""
        pairs = self.person << 32 | self.item
        order = pairs.argsort() if then is None else np.lexsort((then, pairs))
        pairs = pairs[order]
        is_first = np.ones(len(pairs), bool)
        is_first[1:] = pairs[1:] != pairs[:-1]
        return order, is_first.nonzero()[0]


_FEEDBACK = Signal(
    lambda: Feedback.objects.exclude(person__in=suspended_people()), "person", "item"
)
_RATINGS = Signal(lambda: Rating.objects.exclude(person__in=suspended_people()), "person", "item")
_SECONDS = F("time") / 1_000_000


def sources(domain: Domain) -> Iterator[Source]:
    def watched(person: str) -> Any:
        tastes = Taste.objects.filter(person=OuterRef(person), catalogue__key=domain.key)
        return ~Exists(tastes.filter(implicit=False))

    if joins := domain.memberships:
        yield Source(Origin.JOIN, joins, joins.rows())
    if joins and joins.value:
        active = joins.rows().filter(watched(joins.person), **{f"{joins.value}__gt": 0})
        yield Source(Origin.POSTS, joins, active, Least(F(joins.value) * POST, MOST_FROM_POSTS))

    weights = domain.weights.items()
    counted = _FEEDBACK.rows().exclude(kind__in=[kind for kind, weight in weights if not weight])
    against = Q(kind__in=[DISMISS, *(kind for kind, weight in weights if weight < 0)])
    against |= Q(value__lte=0)
    yield Source(Origin.DISMISSED, _FEEDBACK, counted.filter(against))
    feedback = counted.exclude(against)
    if domain.realm == SITE_REALM:
        passive = feedback.filter(watched("person"), kind__in=(VIEW, DWELL))
        minutes = Least(Coalesce("value", 0.0) / 60, 10.0)
        worth = Case(When(kind=VIEW, then=VISIT), default=minutes * MINUTE)
        yield Source(Origin.VISITS, _FEEDBACK, passive, worth, _SECONDS)
        feedback = feedback.exclude(kind__in=(VIEW, DWELL))
    amount: Expression = Coalesce("value", 1.0)
    if weights:
        amount *= Case(*(When(kind=kind, then=float(w)) for kind, w in weights), default=1.0)
    yield Source(Origin.FEEDBACK, _FEEDBACK, feedback, amount, _SECONDS)
    yield from rating_sources(domain)


def rating_sources(domain: Domain, aspect: str = "") -> Iterator[Source]:
    imported = _RATINGS.rows().filter(aspect=aspect)
    yield Source(Origin.IMPORTED_RATING, _RATINGS, imported, F("value"), _SECONDS)
    if (own := domain.ratings) and not aspect:
        yield Source(Origin.RATING, own, own.rows(), F(own.value), Epoch(own.time))


def scale_of(domain: Domain, aspect: str = "") -> Scale | None:
    """None if nothing is rated. Ratings that are all alike are the top of a scale one wide."""
    if domain.scale:
        return domain.scale
    ratings = Rating.objects.filter(aspect=aspect, item__catalogue__key=domain.key)
    low, high = ratings.aggregate(Min("value"), Max("value")).values()
    return None if low is None else (low if low < high else high - 1, high)


def of_items(
    domain: Domain, item_ids: np.ndarray, chosen: Iterator[Source] | None = None
) -> Signals:
    """Everyone's signals on these items, from every source or from the chosen ones."""
    among, found = Among(item_ids.tolist()), []
    for origin, signal, rows, amount, time in chosen or sources(domain):
        wanted = {"_amount": amount, "_time": None if time is None else Coalesce(time, 0)}
        columns = {name: value for name, value in wanted.items() if value is not None}
        rows = rows.filter(**{f"{signal.item}__in": among}).annotate(**columns)
        items, people, *rest = packed(
            rows, signal.item, **{signal.person: np.int64}, **dict.fromkeys(columns, np.float64)
        )
        read = dict(zip(columns, rest, strict=True))
        amounts = read.get("_amount", np.ones(len(items))).astype(np.float32)
        times = read.get("_time", np.zeros(len(items)))
        times[times == 0] = np.nan
        found.append(Signals(people, items, amounts, times, np.full(len(items), origin, np.int8)))
    return Signals(*map(np.concatenate, zip(*found, strict=True)))


def join_dates(domain: Domain) -> Iterator[Source]:
    """Adds nothing to a join but its time, which most imports lack and which is slow to read."""
    if (joins := domain.memberships) and joins.time:
        dated = joins.rows().filter(**{f"{joins.time}__isnull": False})
        yield Source(Origin.JOIN, joins, dated, Value(0), Epoch(joins.time))


def of_people(domain: Domain, person_ids: list[int], aspect: str | None = None) -> Signals:
    """Their signals as of now, without times. Naming an aspect, or "", reads only ratings."""
    table = np.array(_of_people(domain, aspect, ids=person_ids), np.float64).reshape(-1, 4)
    person, item, origin = table[:, [0, 1, 3]].T.astype(np.int64)
    return Signals(person, item, table[:, 2].astype(np.float32), np.zeros(len(table)), origin)


@compiled
def _of_people(domain: Domain, aspect: str | None, *, ids: list[int]) -> QuerySet[Any, Any]:
    chosen = [*sources(domain)] if aspect is None else [*rating_sources(domain, aspect)]
    if aspect is None and (held := domain.holdings):
        chosen.append(Source(Origin.HELD, held, held.rows()))
    first, *others = (
        rows.filter(**{f"{signal.person}__in": Among(ids)}).values_list(
            signal.person,
            signal.item,
            Cast(Value(1) if amount is None else amount, FloatField()),
            Value(origin.value),
        )
        for origin, signal, rows, amount, _time in chosen
    )
    return first.union(*others, all=True)
