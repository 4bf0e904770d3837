"""Scorers for related items, and fallbacks. What may be shown is decided afterwards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from recommender.algorithms import STORED_MEASURES, Memberships, Neighbours, TextIndex, lookup
from recommender.builds import snapshot
from recommender.builds.related import position_of, stored_row
from recommender.builds.store import Published, per_part
from recommender.models import Category, Domain
from recommender.models.catalogue import categories_of
from recommender.serving import reasons
from recommender.serving.filters import in_order
from recommender.serving.query import Subject
from recommender.sql import compiled

COMPUTED, PINNED, FALLBACK = "computed", "pinned", "fallback"
FALLBACK_LENGTH = 50


class Reason(NamedTuple):
    source: str
    text: str


class Scored(NamedTuple):
    """Item ids, best first."""

    ids: np.ndarray
    scores: np.ndarray
    # The reasons for the ids at some positions. Only those on the page are ever asked for.
    explain: Callable[[Sequence[int]], Sequence[Reason]]
    # If set, these only make a list up to this length.
    up_to: int | None = None


def pins(domain: Domain, ids: list[int]) -> Scored:
    return unscored(ids, PINNED, reasons.pinned(domain))


def shared_members(
    domain: Domain, part: Published, subject: Subject, measure: str | float
) -> Iterator[Scored]:
    """The stored neighbours and then, only if the caller reads on, the rest of the exact row."""
    ids = part.arrays["items"]

    def scored(found: Neighbours, start: int, stop: int | None = None) -> Scored:
        items, scores, overlaps = (column[start:stop] for column in found)
        return Scored(
            ids[items],
            scores,
            lambda at: [Reason(COMPUTED, domain.overlap_reason(n)) for n in overlaps[at].tolist()],
        )

    position = position_of(ids, subject.id)
    if position is None:
        yield scored(_live_row(domain, part, subject, measure), 0)
        return
    stored = 0
    if isinstance(measure, str) and measure in STORED_MEASURES:
        best = stored_row(part, position, measure)
        stored = int(np.count_nonzero(best.items >= 0))
        yield scored(best, 0, stored)
        if stored < len(best.items):
            return
    row = _matrix(part).related_to(position, measure=measure, min_overlap=domain.min_overlap)
    yield scored(row, stored)


def _live_row(
    domain: Domain, part: Published, subject: Subject, measure: str | float
) -> Neighbours:
    """For an item that the build lacks, being private or new: from its members as of now."""
    members = snapshot.take(domain, np.array([subject.id]))
    positions = lookup.positions(part.arrays["people"], members.people[members.person])
    known = positions >= 0
    return _matrix(part).rank(
        positions[known],
        measure=measure,
        min_overlap=domain.min_overlap,
        outsiders=int((~known).sum()),
        activity=None if members.activity is None else members.activity[known],
    )


def similar_text(part: Published, title: str, text: str) -> Scored:
    index = _text_index(part)
    documents, cosines = index.similar(title, text)

    def explain(at: Sequence[int]) -> list[Reason]:
        shared = index.shared_words(title, text, documents[at].tolist())
        return [Reason(FALLBACK, reasons.similar_words(words)) for words in shared]

    return Scored(part.arrays["items"][documents], cosines, explain)


def shared_words(part: Published, title: str, text: str, item: int) -> list[str]:
    document = int(part.arrays["items"].searchsorted(item))
    return _text_index(part).shared_words(title, text, [document])[0]


def same_category(domain: Domain, subject: Subject, filters: Mapping[str, str]) -> Iterator[Scored]:
    for name in categories_of(subject.id):
        key = Category.key_of(name)
        if filters.get("category", key) == key:
            ids = largest_ids(domain, {**filters, "category": key})
            yield unscored(ids, FALLBACK, reasons.same_category(name))


def largest(domain: Domain, filters: Mapping[str, str]) -> Scored:
    return unscored(largest_ids(domain, filters), FALLBACK, reasons.popular())


def largest_ids(domain: Domain, filters: Mapping[str, str]) -> list[int]:
    return [pk for (pk,) in _largest(domain, **filters)]


def unscored(ids: list[int], source: str, reason: str) -> Scored:
    return Scored(
        np.array(ids, np.int64), np.zeros(len(ids)), lambda at: [Reason(source, reason)] * len(at)
    )


@compiled
def _largest(domain: Domain, **filters: str) -> QuerySet[Any, Any]:
    return in_order(domain, filters, "-size", "pk").values_list("pk")[:FALLBACK_LENGTH]


@per_part
def _matrix(part: Published) -> Memberships:
    return Memberships.from_arrays(part.arrays)


@per_part
def _text_index(part: Published) -> TextIndex:
    return TextIndex.from_arrays(part.arrays)
