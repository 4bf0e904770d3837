"""The campus's seasons, and the terms that follow one. A term is known by its rank."""

from collections.abc import Collection, Iterator
from datetime import date
from functools import lru_cache
from itertools import count, islice
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from courses.catalogue import terms
from courses.catalogue.models import Edition, GradeRow, Section, Term
from courses.catalogue.terms import SEASONS, TermName
from recommender.sql import compiled

SEMESTERS = ("spring", "fall")
QUARTERS = ("winter", "spring", "fall")
# The month by whose end each season's term is over.
_ENDS = {"winter": 3, "spring": 6, "summer": 8, "fall": 12}
# A winter with less than this share of the busiest season's classes is a short session.
_FULL_TERM = 0.4
_COUNTED = (Section, GradeRow, Edition)


def campus() -> tuple[str, ...]:
    """The seasons in which students usually study: quarters if winter is a full term."""
    winters = _winters()
    return _counted(*winters) if winters else SEMESTERS


@compiled
def _winters() -> QuerySet[Any, Any]:
    """With the newest row of each table that is counted, so that an import is noticed."""
    newest = (model.objects.order_by("-pk").values("pk")[:1] for model in _COUNTED)
    return Term.objects.filter(season="winter").values_list("name", *map(Subquery, newest))


@lru_cache(maxsize=1)
def _counted(*winters: Any) -> tuple[str, ...]:
    counted = [_busiest(model) for model in (Section, GradeRow)]
    for sizes in counted:
        if "winter" in sizes and len(sizes) > 1:
            return QUARTERS if sizes["winter"] >= _FULL_TERM * max(sizes.values()) else SEMESTERS
    described = Exists(Edition.objects.filter(term=OuterRef("pk")))
    return QUARTERS if Term.objects.filter(described, season="winter").exists() else SEMESTERS


def _busiest(model: type[Section | GradeRow]) -> dict[str, int]:
    """For each season, the most rows that one of its terms has."""
    sizes = model.objects.values_list("term__season", "term").annotate(size=Count("*"))
    return {season: size for season, _term, size in sizes.order_by("size")}


def following(rank: int, seasons: Collection[str], number: int) -> list[TermName]:
    """That many terms of those seasons, after the term with that rank."""
    return list(islice(after(rank, seasons), number))


def after(rank: int, seasons: Collection[str]) -> Iterator[TermName]:
    ordered = [season for season in SEASONS if season in seasons]
    for year in count(rank // 100) if ordered else ():
        yield from (term for each in ordered if (term := terms.named(each, year)).rank > rank)


def upcoming(today: date, seasons: Collection[str], last_taken: int = 0) -> TermName:
    """The first term that is neither well under way nor in the student's record."""
    return next(after(max(terms.rank_on(today) - 1, last_taken), seasons))


def is_over(term: TermName, today: date) -> bool:
    return term.rank // 100 * 100 + _ENDS.get(term.season, 12) < terms.rank_on(today)
