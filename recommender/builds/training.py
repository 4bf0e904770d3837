"""A catalogue's signals as the matrix and side information that personal models learn from."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from recommender.algorithms import Side, lookup
from recommender.builds import signals
from recommender.builds.link_signals import any_links, links_among
from recommender.builds.signals import Origin, Scale, Signals
from recommender.builds.store import Arrays
from recommender.models import Domain, Item, Person
from recommender.models.tags import TEXT_AND_TAGS
from recommender.sql import Among

# The attributes by which people are alike before anything else is known about them.
GROUPS = ("country", "age_band", "major", "year")


class Training(NamedTuple):
    """Rows are `people` and columns are `items`, both sorted ids. The rest is a CSR matrix."""

    items: np.ndarray
    people: np.ndarray
    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    # Parallel to the values, or empty if no time is known.
    times: np.ndarray

    @classmethod
    def of(cls, items: np.ndarray, pairs: Signals) -> "Training":
        """`pairs` are distinct and in order."""
        people = lookup.distinct(pairs.person)
        starts = np.append(pairs.person.searchsorted(people), len(pairs.person)).astype(np.int32)
        times = pairs.time[: 0 if np.isnan(pairs.time).all() else None]
        columns = lookup.positions(items, pairs.item)
        return cls(items, people, starts, columns, pairs.amount.astype(np.float32), times)

    @classmethod
    def stored(cls, arrays: Arrays) -> "Training":
        return cls(*(np.array(arrays[name]) for name in cls._fields))

    def without(self, pairs: Signals) -> "Training":
        rows = np.repeat(self.people, np.diff(self.starts))
        kept = ~np.isin(rows << 32 | self.items[self.columns], pairs.person << 32 | pairs.item)
        return self._replace(
            starts=np.flatnonzero(kept).searchsorted(self.starts).astype(np.int32),
            columns=self.columns[kept],
            values=self.values[kept],
            times=self.times[kept] if len(self.times) else self.times,
        )

    def matrix(self) -> Any:
        from scipy import sparse

        shape = len(self.people), len(self.items)
        return sparse.csr_array((self.values, self.columns, self.starts), shape=shape)

    def side(self, domain: Domain, scale: Scale | None) -> Side:
        """Give a scale only if the values are ratings."""
        times = self.times if len(self.times) else None
        links = links_among(domain, self.items) if scale is None and any_links(domain) else None
        documents, groups = _documents(self.items), _groups(domain, self.people)
        return Side(scale, documents, groups, times, links=links)


def listed_ids(domain: Domain) -> np.ndarray:
    return np.sort(np.fromiter(domain.listed().values_list("pk", flat=True), np.int64))


def likes(domain: Domain) -> Training:
    """Without the client's own ratings: a count that a low one cancels would give it away."""
    ids = listed_ids(domain)
    public = (source for source in signals.sources(domain) if source.origin != Origin.RATING)
    every = chain(public, signals.join_dates(domain))
    return Training.of(ids, signals.of_items(domain, ids, every).liked(signals.scale_of(domain)))


def ratings(domain: Domain, aspect: str = "", ids: np.ndarray | None = None) -> Training:
    """Without those of an item that so few have rated that a prediction would give them away."""
    ids = listed_ids(domain) if ids is None else ids
    given = signals.of_items(domain, ids, signals.rating_sources(domain, aspect)).ratings()
    return Training.of(ids, given.where(np.bincount(given.item)[given.item] >= domain.min_raters))


def groups_of(attributes: Mapping[str, Any]) -> list[str]:
    return [f"{name}:{attributes[name]}" for name in GROUPS if attributes.get(name)]


def _documents(ids: np.ndarray) -> list[tuple[str, str]]:
    among, words = Among(ids.tolist()), defaultdict(list)
    links = Item.categories.through.objects.filter(item__in=among).order_by("pk")
    for pk, name in links.values_list("item", "category__name"):
        words[pk].append(name)
    rows = Item.objects.filter(pk__in=among).values_list("pk", "title", TEXT_AND_TAGS)
    found = {pk: (title, "\n".join([text, *words[pk]])) for pk, title, text in rows}
    return [found.get(pk, ("", "")) for pk in ids.tolist()]


def _groups(domain: Domain, people: np.ndarray) -> list[list[str]] | None:
    described = Person.objects.filter(realm=domain.realm).exclude(attributes={})
    groups = {pk: groups_of(held) for pk, held in described.values_list("pk", "attributes")}
    return [groups.get(pk, []) for pk in people.tolist()] if any(groups.values()) else None
