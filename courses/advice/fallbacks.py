"""Advice that needs no other student: from requirements, wording and official statistics."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from django.db.models import Count, QuerySet, Sum, Value
from django.utils.translation import gettext as _

from courses.advice.needs import needs_of
from courses.catalogue.models import CATALOGUE, Course, GradeRow
from courses.domain import DOMAIN
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.serving import reasons, scorers
from recommender.serving.filters import in_order
from recommender.serving.histories import History
from recommender.serving.scorers import FALLBACK, Reason, Scored
from recommender.sql import Among, compiled

MOST_ALIKE = 24
MOST_COMPARED = 12
SOME = 200
# So many classes.
OFTEN = 6


def fallbacks(history: History, filters: Mapping[str, Any]) -> Iterator[Scored]:
    """It ends with every course, so that a list is short only if few can be taken."""
    # A friend may be reading the list.
    needs = needs_of(history.person, graded=False)
    toward = _("Counts toward %s")
    yield _listed([need.course for need in needs], lambda at: toward % needs[at].requirement)
    yield from _alike(history)
    taught = _often_taught(*_published())
    often, once = _("Often taught, by the official statistics"), _("Has official statistics")
    yield _listed([pk for pk, _n in taught], lambda at: often if taught[at][1] >= OFTEN else once)
    # The whole catalogue is read only for a list that gets so far.
    for most in (SOME, None):
        yield _largest(_by_size(most, **filters))


def _largest(rows: list[tuple[int, int]]) -> Scored:
    few = _("In the catalogue; little is known about it yet")
    return _listed(
        [pk for pk, _size in rows],
        lambda at: reasons.popular() if rows[at][1] >= DOMAIN.min_raters else few,
    )


def _listed(ids: Sequence[int], reason: Callable[[int], str]) -> Scored:
    return Scored(
        np.array(ids, np.int64),
        np.zeros(len(ids)),
        lambda positions: [Reason(FALLBACK, reason(at)) for at in positions],
    )


def _alike(history: History) -> Iterator[Scored]:
    liked = history.liked.item.tolist()[-MOST_COMPARED:]
    if liked and (part := serving(CATALOGUE, RELATED)):
        rows = _words(ids=liked)
        found = scorers.similar_text(part, *(" ".join(row[at] for row in rows) for at in (0, 1)))
        yield found._replace(ids=found.ids[: MOST_ALIKE + len(liked)])


@lru_cache(maxsize=1)
def _often_taught(*published: Any) -> list[tuple[int, int]]:
    """The courses whose grades may be published. It is kept until those change."""
    graded = GradeRow.objects.filter(listing__course__gpa__isnull=False)
    counted = graded.values_list("listing__course").annotate(classes=Count("*"))
    return list(counted.order_by("-classes", "listing__course"))


@compiled
def _published() -> QuerySet[Any, Any]:
    graded = Course.objects.filter(gpa__isnull=False).values_list(Value(1))
    return graded.annotate(Sum("pk"), Sum("gpa"))


@compiled
def _words(*, ids: list[int]) -> QuerySet[Any, Any]:
    return Course.objects.filter(pk__in=Among(ids)).values_list("title", "text")


@compiled
def _by_size(most: int | None, **filters: Any) -> QuerySet[Any, Any]:
    return in_order(DOMAIN, filters, "-size", "pk").values_list("pk", "size")[:most]
