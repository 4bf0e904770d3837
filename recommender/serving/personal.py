"""Scoring a person's own list: their history as of now, folded into a published model."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import QuerySet

from recommender.algorithms import Because, Histories, lookup
from recommender.algorithms.models import Model
from recommender.algorithms.variety import REACH, varied
from recommender.builds.personal import BY_NEIGHBOURS, DEFAULT_METHOD, model_of
from recommender.builds.signals import Origin
from recommender.builds.store import Published
from recommender.models import Domain
from recommender.serving import circles, newcomers, reasons, scorers, unbuilt
from recommender.serving.filters import eligible
from recommender.serving.histories import History
from recommender.serving.newcomers import Extra
from recommender.serving.query import GRID_SIZE
from recommender.serving.scorers import COMPUTED, FALLBACK, Reason, Scored
from recommender.sql import Among, compiled

# The start of a list is arranged. The rest follows by score, and is sorted only if it is reached.
HEAD = 2 * GRID_SIZE
# Variety reorders only what scores at least this share of the best: it is not worth a poor match.
CONTENDER = 0.4
# How far what is like a dismissed item sinks, as a share of how it would rise if that were liked.
AVERSION = 0.2

# By catalogue: what a list ends with, given the history and filters, in place of the largest items.
FALLBACKS: dict[str, Callable[[History, Mapping[str, Any]], Iterator[Scored]]] = {}


@dataclass
class Scoring:
    """One model's scores for one person, and the reasons behind them."""

    domain: Domain
    part: Published
    model: Model
    history: History
    # The ids of the only items of their history to go by, if not all.
    within: list[int] | None = None
    # Whether to apply their dismissals and the people that they favour.
    adjusted: bool = False

    @cached_property
    def row(self) -> Histories:
        given = self.history.ratings if self.model.scale else self.history.liked
        if self.within is not None:
            given = given.where(np.isin(given.item, self.within))
        return self.history.as_row(self.part.arrays["items"], given)

    def ranked(self) -> Iterator[Scored]:
        """What it has evidence for, best first: a varied head, and then the rest."""
        scores = self._scores()
        floor = -np.inf if self.model.scale or self.adjusted else 0
        best = np.flatnonzero(scores >= _least_of_best(scores, HEAD + REACH))
        best = best[scores[best] > floor]
        best = best[(-scores[best]).argsort(kind="stable")][: HEAD + REACH]
        if self.adjusted and len(best):
            close = best[scores[best] >= CONTENDER * scores[best[0]]]
            order = varied(scores[close], self.model.similarity(close), len(close))
            best = np.concatenate([close[order], best[len(close) :]])
        yield self._scored(best, scores)
        order = (-scores).argsort(kind="stable")
        yield self._scored(order[scores[order] > floor], scores)

    def _scores(self) -> np.ndarray:
        items, history = self.part.arrays["items"], self.history
        scores = self._own = self.model.score(self.row)[0]
        excluded = lookup.positions(items, np.fromiter(history.excluded, np.int64))
        scores[excluded[excluded >= 0]] = -np.inf
        self._lifts: list[tuple[circles.Lift, np.ndarray]] = []
        if not self.adjusted or not (history.favoured or len(history.dismissed)):
            return scores
        top = max(float(scores.max(initial=0)), 1e-9)
        for lift in circles.lifts(self.domain, self.part, history):
            self._lifts.append((lift, circles.WEIGHTS[lift.circle] * top * lift.share))
            scores = scores + self._lifts[-1][1]
        if len(history.dismissed):
            scores = scores - AVERSION * top * self._like_dismissed()
        return scores

    def _like_dismissed(self) -> np.ndarray:
        from scipy import sparse

        items = self.part.arrays["items"]
        columns = lookup.positions(items, np.unique(self.history.dismissed))
        columns = columns[columns >= 0]
        if not len(columns):
            return np.zeros(len(items))
        entries = (np.ones(len(columns), np.float32), columns, [0, len(columns)])
        alike = self.model.score(sparse.csr_array(entries, shape=(1, len(items))))[0].clip(min=0)
        alike[columns] = 0
        return alike / (alike.max() or 1)

    def _scored(self, columns: np.ndarray, scores: np.ndarray) -> Scored:
        ids = self.part.arrays["items"][columns]
        return Scored(ids, scores[columns], lambda at: self._explain(columns[at]))

    def _explain(self, columns: np.ndarray) -> list[Reason]:
        causes = self.model.explain(self.row, columns)
        held = [int(self.part.arrays["items"][why.item]) for why in causes if why.kind == "item"]
        titles = dict(_titles(self.domain, ids=held)) if held else {}
        return [
            self._from_circle(column) or self._from_model(why, titles)
            for column, why in zip(columns.tolist(), causes, strict=True)
        ]

    def _from_circle(self, column: int) -> Reason | None:
        """Only if a circle gave the item more than the model did."""
        lift, added = max(self._lifts, key=lambda pair: pair[1][column], default=(None, None))
        if lift is None or added is None or added[column] <= max(self._own[column], 0):
            return None
        count = 0 if lift.counts is None else int(lift.counts[column])
        return Reason(COMPUTED, reasons.circle(lift.circle, count))

    def _from_model(self, why: Because, titles: Mapping[int, str]) -> Reason:
        if why.kind != "item":
            source = COMPUTED if why.kind in ("content", "people") else FALLBACK
            return Reason(source, reasons.model(why.kind, why.label))
        pk = int(self.part.arrays["items"][why.item])
        origin = Origin.RATING if self.model.scale else self._origins[pk]
        return Reason(COMPUTED, reasons.held(self.domain, origin, titles.get(pk)))

    @cached_property
    def _origins(self) -> dict[int, int]:
        liked = self.history.liked
        return dict(zip(liked.item.tolist(), liked.origin.tolist(), strict=True))


def score(
    domain: Domain,
    part: Published | None,
    model: Model | None,
    method: str,
    history: History,
    filters: Mapping[str, str],
    alone: bool = False,
) -> Iterator[Scored]:
    """The default method adds variety, named interests and one new item. Others are left pure.

    `alone` leaves out what follows once the method has no more to say.
    """
    is_default = method == DEFAULT_METHOD
    ranked = last = fallbacks(domain, history, filters)
    if part and model:
        within = None
        # With a category filter, neighbours are sought in that category alone.
        if method in BY_NEIGHBOURS and "category" in filters:
            ids = [*history.liked.item.tolist(), *history.ratings.item.tolist()]
            within = [pk for (pk,) in _in_category(domain, ids=ids, category=filters["category"])]
        ranked = Scoring(domain, part, model, history, within, is_default).ranked()
    if is_default and unbuilt.applies(domain, part, history.liked.item):
        yield from unbuilt.personal(domain, history.liked.item, filters)
    if is_default:
        interests = newcomers.from_interests(domain, history, filters)
        yield _woven(next(ranked), history, interests, newcomers.new_item(domain, history))
    yield from ranked
    if alone:
        return
    if model:
        yield from plain(domain, part, None, history)
    yield from last


def plain(
    domain: Domain, part: Published | None, model: Model | None, history: History
) -> Iterator[Scored]:
    """By score alone, and then by popularity."""
    for each in (model, model_of(part, "popular")) if part else ():
        if part and each:
            yield from Scoring(domain, part, each, history).ranked()


def fallbacks(domain: Domain, history: History, filters: Mapping[str, Any]) -> Iterator[Scored]:
    if domain.key in FALLBACKS:
        yield from FALLBACKS[domain.key](history, filters)
    else:
        yield scorers.largest(domain, filters)


def _woven(head: Scored, history: History, interests: list[Extra], new: Extra | None) -> Scored:
    """Interests fill every place for an empty history, half after two likes, a fifth after eight.

    A new item takes the last place of the first grid.
    """
    if not interests and not new:
        return head
    share = 2 / (2 + len(history.liked.item))
    own = [i for i, pk in enumerate(head.ids.tolist()) if pk not in history.excluded]
    queues: list[Iterator[int | Extra]] = [iter(own), iter(interests)]
    placed: dict[int, int | Extra] = {}

    def id_of(entry: int | Extra) -> int:
        return entry.item if isinstance(entry, Extra) else int(head.ids[entry])

    for place in range(HEAD + GRID_SIZE):
        turn = int((place + 1) * share) > int(place * share)
        options = chain(
            [new] if new and place == GRID_SIZE - 1 else [], queues[turn], queues[not turn]
        )
        if (entry := next((one for one in options if id_of(one) not in placed), None)) is not None:
            placed[id_of(entry)] = entry
    entries = list(placed.values())

    def explain(at: Sequence[int]) -> list[Reason]:
        chosen = [entries[position] for position in at]
        from_head = iter(head.explain([one for one in chosen if not isinstance(one, Extra)]))
        return [one.reason if isinstance(one, Extra) else next(from_head) for one in chosen]

    scores = [0.0 if isinstance(one, Extra) else head.scores[one] for one in entries]
    return Scored(np.array(list(placed), np.int64), np.array(scores), explain)


def _least_of_best(scores: np.ndarray, count: int) -> float:
    return np.partition(scores, -count)[-count] if len(scores) > count else -np.inf


@compiled
def _titles(domain: Domain, *, ids: list[int]) -> QuerySet[Any, Any]:
    return domain.listed().filter(pk__in=Among(ids)).values_list("pk", "title")


@compiled
def _in_category(domain: Domain, *, ids: list[int], category: str) -> QuerySet[Any, Any]:
    return eligible(domain, {"category": category}).filter(pk__in=Among(ids)).values_list("pk")
