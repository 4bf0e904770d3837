"""Tags, and the items that carry them.

Only listed items count, and they are looked up live. So a tag that only private items carry does
not exist here, for anyone.
"""

import math
from functools import reduce
from operator import add, or_
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from recommender.models import Catalogue, Domain, ItemTag, Tag
from recommender.models.tags import MAX_TAG, main_of
from recommender.sql import Among, compiled
from recommender.tags.counts import Counted

# Counting stops after this many items, so that a page costs the same however common a tag is.
MANY = 500
# Related tags are those of a tag's first items.
SAMPLE, CANDIDATES = 200, 100

Domains = tuple[Domain, ...]


class Found(NamedTuple):
    id: int
    name: str
    # At most MANY.
    items: int
    has_more: bool

    @property
    def url(self) -> str:
        return Tag.url_of(self.name)

    @property
    def amount(self) -> str:
        return f"{self.items}{'+' * self.has_more}"


def listed(domains: Domains, text: str, limit: int, offset: int = 0) -> list[Found]:
    """The commonest first. With `text`, its own tag and those with a word that starts so."""
    key = Tag.key_of(text[:MAX_TAG].replace("\0", " "))
    typed = {"key": key, "word": f" {key}"} if key else {}
    return counted(domains, [pk for (pk,) in _listed(domains, offset, limit, **typed)])


def named(domains: Domains, name: str) -> Found | None:
    """The main tag that `name` counts as."""
    return next(iter(counted(domains, main_ids(domains, name))), None)


def main_ids(domains: Domains, name: str) -> list[int]:
    """One or none, whether or not anything carries it."""
    key = Tag.key_of(name.replace("\0", " "))
    return [pk for (pk,) in _main(domains[0].realm, key=key)]


def carriers(domain: Domain, tag_id: int, limit: int, offset: int = 0) -> list[tuple[int, int]]:
    """The ids of the tag's items, each with how many people gave it the tag, the most first."""
    return [(pk, people) for pk, people in _first(domain, offset, limit, tag=tag_id)]


def related(domains: Domains, tag_id: int, limit: int) -> list[Found]:
    """Shared items over the root of the other tag's own, or the commonest would always lead."""
    items = [pk for domain in domains for pk, _people in carriers(domain, tag_id, SAMPLE)]
    scores = {
        pk: shared / math.sqrt(max(reach, shared))
        for pk, reach, shared in _beside(items=items, tag=tag_id)
    }
    return counted(domains, sorted(scores, key=lambda pk: -scores[pk])[:limit])


def in_use(domains: Domains) -> QuerySet[Tag]:
    """The main tags that some listed item carries."""
    carried = reduce(or_, (Exists(_carrying(domain, OuterRef("pk"))) for domain in domains))
    return Tag.objects.filter(carried, realm=domains[0].realm)


def counted(domains: Domains, ids: list[int]) -> list[Found]:
    rows = {pk: (name, n) for pk, name, n in _counts(domains, ids=ids) if n} if ids else {}
    return [
        Found(pk, rows[pk][0], min(rows[pk][1], MANY), rows[pk][1] > MANY)
        for pk in ids
        if pk in rows
    ]


def _carrying(domain: Domain, tag: Any) -> QuerySet[ItemTag]:
    """Without a join, so that the database walks the tag's index and can stop early."""
    catalogue = Subquery(Catalogue.objects.filter(key=domain.key).values("pk"))
    is_listed = Exists(domain.listed().filter(pk=OuterRef("item")))
    return ItemTag.objects.filter(is_listed, tag=tag, catalogue=catalogue)


@compiled
def _listed(domains: Domains, offset: int, limit: int, **typed: str) -> QuerySet[Any, Any]:
    tags, order = in_use(domains), ["-reach", "key"]
    if typed:
        exact = Q(pk__in=main_of(domains[0].realm, typed["key"]))
        starting = Q(key__startswith=typed["key"]) | Q(key__contains=typed["word"])
        tags, order = tags.filter(exact | starting).alias(exact=exact), ["-exact", *order]
    return tags.order_by(*order).values_list("pk")[offset : offset + limit]


@compiled
def _main(realm: str, *, key: str) -> QuerySet[Any, Any]:
    return main_of(realm, key)


@compiled
def _counts(domains: Domains, *, ids: list[int]) -> QuerySet[Any, Any]:
    some = (_carrying(domain, OuterRef("pk")).values("item")[: MANY + 1] for domain in domains)
    items = reduce(add, map(Counted, some))
    return Tag.objects.filter(pk__in=Among(ids)).values_list("pk", "name", items)


@compiled
def _first(domain: Domain, offset: int, limit: int, *, tag: int) -> QuerySet[Any, Any]:
    in_order = _carrying(domain, tag).order_by("-people", "item_id")
    return in_order.values_list("item", "people")[offset : offset + limit]


@compiled
def _beside(*, items: list[int], tag: int) -> QuerySet[Any, Any]:
    others = ItemTag.objects.filter(item__in=Among(items)).exclude(tag=tag)
    shared = others.values_list("tag", "tag__reach").annotate(n=Count("*"))
    return shared.order_by("-n", "tag_id")[:CANDIDATES]
