"""Reading the links that count, from the engine's table and from the client's own."""

from typing import Any

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet

from recommender.algorithms.links import link_matrix
from recommender.algorithms.lookup import positions
from recommender.models import Choice, Domain, Item, Link, Refusal
from recommender.sql import packed


def any_links(domain: Domain) -> bool:
    return any(rows.exists() for rows, _source, _target in _sources(domain))


def links_among(domain: Domain, ids: np.ndarray) -> Any:
    """The link matrix of the items with these sorted ids, less what owners removed or refuse."""
    read = [packed(rows, source, **{target: np.int64}) for rows, source, target in _sources(domain)]
    sources, targets = (np.concatenate(column) for column in zip(*read, strict=True))
    kept = np.isin(sources, ids) & np.isin(targets, ids) & ~_vetoed(domain, sources, targets)
    return link_matrix(positions(ids, sources[kept]), positions(ids, targets[kept]), len(ids))


def _sources(domain: Domain) -> list[tuple[QuerySet[Any], str, str]]:
    own = Link.objects.counted().filter(source__catalogue__key=domain.key)
    if domain.min_raters > 1:
        # What only a few people state could point at one of them.
        same = Link.objects.counted().filter(source=OuterRef("source"), target=OuterRef("target"))
        own = own.filter(Q(person=None) | Exists(same[domain.min_raters - 1 :]))
    return [(own, "source", "target"), *((s.rows(), s.source, s.target) for s in domain.links)]


def _vetoed(domain: Domain, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    removed = Choice.objects.filter(item__catalogue__key=domain.key, position=None)
    refusals = Refusal.objects.filter(item__catalogue__key=domain.key)
    pairs = [
        *removed.values_list("item", "related"),
        *refusals.exclude(place=None).values_list("place", "item"),
    ]
    everywhere = refusals.filter(place=None, category=None).values_list("item", flat=True)
    vetoed = np.isin(targets, list(everywhere))
    vetoed |= np.isin(sources << 32 | targets, [source << 32 | target for source, target in pairs])
    by_category = refusals.exclude(category=None)
    held = Item.categories.through.objects.filter(category__in=by_category.values("category"))
    categories, places = packed(held, "category", item=np.int64)
    for target, category in by_category.values_list("item", "category"):
        at = np.flatnonzero(targets == target)
        vetoed[at] |= np.isin(sources[at], places[categories == category])
    return vetoed
