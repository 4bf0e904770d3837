"""Lists for a third party's items that no build has counted yet, from a sample of live feedback."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from django.db.models import QuerySet

from recommender.algorithms import lookup
from recommender.builds import signals
from recommender.builds.signals import Origin
from recommender.builds.store import Published
from recommender.models import Domain, Feedback, Rating
from recommender.serving import reasons
from recommender.serving.query import Subject
from recommender.serving.scorers import COMPUTED, Reason, Scored, same_category
from recommender.sql import Among, compiled

# These bound the work, however much has been sent.
MOST_ITEMS, MOST_PEOPLE, MOST_CANDIDATES = 10, 200, 500


def applies(domain: Domain, part: Published | None, items: np.ndarray) -> bool:
    """Whether the part has nothing to say about any of these items."""
    if domain.memberships or not len(items):
        return False
    if not part or not part.details.get("memberships", part.details.get("signals")):
        return True
    return bool((lookup.positions(part.arrays["items"], items) < 0).all())


def related(domain: Domain, item: int) -> Scored:
    ids, scores, overlaps = _together(domain, np.array([item]))

    def explain(at: Sequence[int]) -> list[Reason]:
        return [Reason(COMPUTED, domain.overlap_reason(n)) for n in overlaps[0, at].tolist()]

    return Scored(ids, scores[0], explain)


def personal(domain: Domain, liked: np.ndarray, filters: Mapping[str, str]) -> Iterator[Scored]:
    """What is chosen together with what they like, and then what shares its categories."""
    own = np.unique(liked)[-MOST_ITEMS:]
    ids, scores, _overlaps = _together(domain, own)

    def explain(at: Sequence[int]) -> list[Reason]:
        titles = {pk: title for pk, title, _size in _described(domain, ids=own.tolist())}
        causes = own[scores[:, at].argmax(axis=0)].tolist()
        return [
            Reason(COMPUTED, reasons.held(domain, Origin.FEEDBACK, titles.get(pk))) for pk in causes
        ]

    yield Scored(ids, scores.sum(axis=0), explain)
    for pk in own.tolist():
        yield from same_category(domain, Subject(pk), filters)


def _together(domain: Domain, own: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Candidates, best first, and their `l2` scores and overlaps, with a row for each of `own`."""
    each = MOST_PEOPLE // len(own)
    people = {
        person
        for item in own.tolist()
        for model in (Feedback, Rating)
        for (person,) in _holders(model, each, item=item)
    }
    held = signals.of_people(domain, list(people))
    rated = held.ratings().amount
    # Finding the whole catalogue's scale would read every rating.
    seen = (rated.min(), rated.max()) if len(rated) else None
    liked = held.liked(domain.scale or seen)
    ids, columns = np.unique(liked.item, return_inverse=True)
    overlaps = np.zeros((len(own), len(ids)), np.int64)
    for row, item in enumerate(own.tolist()):
        shared = np.isin(liked.person, liked.person[liked.item == item])
        overlaps[row] = np.bincount(columns[shared], minlength=len(ids))
    own_sizes = overlaps.max(axis=1, initial=1)
    overlaps[(overlaps < domain.min_overlap) | np.isin(ids, own)] = 0
    totals = overlaps.sum(axis=0)
    best = (-totals).argsort(kind="stable")[: min(MOST_CANDIDATES, np.count_nonzero(totals))]
    ids, overlaps = ids[best], overlaps[:, best]
    size = {pk: size for pk, _title, size in _described(domain, ids=ids.tolist())}
    sizes = np.maximum([size.get(pk, 1) for pk in ids.tolist()], overlaps)
    scores = overlaps / np.sqrt(own_sizes[:, None] * sizes.clip(min=1))
    order = (-scores.sum(axis=0)).argsort(kind="stable")
    return ids[order], scores[:, order], overlaps[:, order]


@compiled
def _holders(model: Any, most: int, *, item: int) -> QuerySet[Any, Any]:
    return model.objects.filter(item=item).values_list("person").distinct()[:most]


@compiled
def _described(domain: Domain, *, ids: list[int]) -> QuerySet[Any, Any]:
    return domain.listed().filter(pk__in=Among(ids)).values_list("pk", "title", "size")
