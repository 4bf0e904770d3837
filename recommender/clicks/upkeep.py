"""Clicks leave with their person, and with age."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from recommender.builds.actions import forget
from recommender.models import Catalogue, Person, SearchClick, SearchQuery, Viewer, domain_of
from recommender.serving.attribution import date_of, today
from recommender.sql import Among

KEPT_DAYS, KEPT_UNCLEARED_DAYS = 365, 90
# Each query is looked at this often, so many at a time.
EVERY_DAYS, BATCH = 7, 500


def export(person: Person) -> list[dict[str, Any]]:
    """An item that they may no longer see is left out."""
    own, found = SearchClick.objects.filter(person=person).order_by("pk"), []
    for key in _catalogues([person.pk]):
        visible = own.filter(item__in=domain_of(key).visible_to(Viewer(person.pk)))
        found += [
            {"catalogue": key, "query": query, "item": item, "day": date_of(day)}
            for query, item, day in visible.values_list("query__text", "item__key", "day")
        ]
    return found


def erase(person: Person) -> None:
    """What only they typed goes with them."""
    own = SearchClick.objects.filter(person=person)
    queries = list(own.values_list("query", flat=True))
    own.delete()
    _drop_unused(SearchQuery.objects.filter(pk__in=Among(queries)))


def after_suspension(people: Sequence[int], suspended: bool) -> None:
    for key in _catalogues(people):
        forget(key)


def prune() -> None:
    day = today()
    due = SearchQuery.objects.filter(pruned__lte=day - EVERY_DAYS)
    if not (ids := list(due.values_list("pk", flat=True)[:BATCH])):
        return
    batch = SearchQuery.objects.filter(pk__in=Among(ids))
    with transaction.atomic():
        for catalogue in Catalogue.objects.filter(pk__in=batch.values("catalogue")):
            domain, queries = domain_of(catalogue.key), batch.filter(catalogue=catalogue)
            cleared = Among(list(queries.cleared(domain).values_list("pk", flat=True)))
            clicks = SearchClick.objects.filter(query__in=queries)
            clicks.filter(day__lte=day - KEPT_UNCLEARED_DAYS).exclude(query__in=cleared).delete()
            if clicks.filter(day__lte=day - KEPT_DAYS).delete()[0]:
                domain.mark_changed()
        batch.update(pruned=day)
        _drop_unused(batch)


def _drop_unused(queries: QuerySet[SearchQuery]) -> None:
    queries.filter(counts=None).exclude(clicks__person__pk__gt=0).delete()


def _catalogues(people: Sequence[int]) -> list[str]:
    own = SearchClick.objects.filter(person__in=Among(people))
    return sorted(own.values_list("query__catalogue__key", flat=True).distinct())
