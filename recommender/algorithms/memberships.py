"""Related items from shared membership: for everything in a batch, or one row on demand."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, hubs, layout, matrices, ragged
from .layout import Layout
from .measures import WEIGHTED, checked_names, formula_of, l2
from .neighbours import Neighbours
from .weighted import NO_ACTIVITY, Activity, Weights


def related_items(
    matrix: Any,
    measures: Iterable[str] = ("l2",),
    k: int = 50,
    min_overlap: int = 1,
    weights: Any = None,
    threads: int | None = None,
) -> dict[str, Neighbours]:
    """Each column's `k` most related columns under each measure, as (n_items, k) arrays.

    `matrix` has a row per person, and any non-zero is a membership. `weights`, of the same shape,
    is each membership's activity, which only the `weighted` measure reads.
    """
    names = checked_names(measures)
    memberships = Memberships.from_matrix(matrix, weights, threads)
    return memberships.neighbours(names, k, min_overlap, threads=threads)


class Memberships:
    """Who holds what. All indices, in and out, are the rows and columns of the caller's matrix.

    Preparing, saving, `ranges` and `neighbours` load numba. The rest, on saved arrays, is NumPy.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray], activity: Activity | None = None) -> None:
        """`arrays` is either all that was saved, or a new layout that comes with its `activity`."""
        self._arrays = arrays
        self._activity = activity

    @classmethod
    def from_matrix(cls, matrix: Any, weights: Any = None, threads: int | None = None) -> Self:
        matrix, activity = matrices.as_sparse(matrix), NO_ACTIVITY
        if weights is not None:
            activity = matrices.activity_of(matrices.as_sparse(weights), matrix)
        return cls(matrices.layout_of(matrix, threads)._asdict(), activity)

    @classmethod
    def from_pairs(
        cls,
        people: ArrayLike,
        items: ArrayLike,
        shape: tuple[int, int],
        activity: ArrayLike | None = None,
    ) -> Self:
        """From parallel arrays, in any order, in which no (person, item) pair comes twice."""
        shape = checks.shape(shape, np.size(people))
        people = checks.indices("people", people, shape[0])
        items = checks.indices("items", items, shape[1])
        if len(people) != len(items):
            raise ValueError(f"There are {len(people)} people for {len(items)} items.")
        active = NO_ACTIVITY if activity is None else Activity.among(people, items, activity)
        return cls(layout.from_pairs(people, items, shape, threads=None)._asdict(), active)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """From what `arrays` returned. Each is looked up when first needed, and never written."""
        return cls(arrays)

    def arrays(self) -> dict[str, np.ndarray]:
        table = hubs.table_of(self._layout) if self._hubs is None else self._hubs
        return self._layout._asdict() | self._weights._asdict() | {hubs.KEY: table}

    def members(self, item: int) -> np.ndarray:
        starts = self._layout.member_starts
        item = checks.index("item", item, self._item_count)
        return self._layout.member_people[starts[item] : starts[item + 1]]

    def ranges(self, count: int) -> list[range]:
        """At most `count` runs of items that cover them all, and take about equally long."""
        from .kernels.related import equal_ranges

        everything = range(self._item_count)
        return equal_ranges(self._layout, everything, checks.whole("count", count, least=1))

    def neighbours(
        self,
        measures: Iterable[str],
        k: int,
        min_overlap: int,
        items: range | None = None,
        threads: int | None = None,
    ) -> dict[str, Neighbours]:
        """The best `k` for each of `items` under each measure, as (len(items), k) arrays."""
        from .kernels.related import best_neighbours

        names = checked_names(measures)
        k = checks.whole("k", k, least=1)
        min_overlap = _least(min_overlap)
        items = range(self._item_count) if items is None else items
        if items.step != 1 or not 0 <= items.start <= items.stop <= self._item_count:
            raise ValueError(f"items must be a run within {range(self._item_count)}, not {items}.")
        stored = [name for name in names if name != WEIGHTED]
        found, left = best_neighbours(
            self._layout, self._population, stored, k, min_overlap, items, threads
        )
        if WEIGHTED in names:
            found[WEIGHTED] = Neighbours.unfilled(len(items), k)
        for name, table in found.items():
            for row in range(len(items)) if name == WEIGHTED else left:
                table.fill(row, self.related_to(items[row], measure=name, min_overlap=min_overlap))
        return {name: found[name] for name in names}

    def related_to(self, item: int, *, measure: str | float, min_overlap: int) -> Neighbours:
        """Every candidate for an item. Its row of `neighbours` is the first `k` of these."""
        members = self.members(item)
        row = None if self._hubs is None else hubs.row_of(item, self._layout, self._hubs)
        labels, overlaps = self._shared(members, min_overlap, item, row)
        if measure == WEIGHTED:
            boosts = self._weights.boosts_in(self._layout.item_labels[item], members)
            scores = self._weights.cosines(self._layout, members, boosts, 0, labels)
        else:
            scores = self._scores(measure, labels, overlaps, len(members), self._population)
        return Neighbours.ranked(self._layout.label_items[labels], scores, overlaps)

    def rank(
        self,
        members: ArrayLike,
        *,
        measure: str | float,
        min_overlap: int,
        exclude: int | None = None,
        outsiders: int = 0,
        activity: ArrayLike | None = None,
    ) -> Neighbours:
        """Every candidate for a base with these distinct members, in the matrix or not.

        `exclude` is the base's own column, if it has one. `outsiders` counts its members who have
        no row. `activity` runs parallel to `members`. A number for `measure` is the exponent of the
        niche-to-popular dial.
        """
        starts = self._layout.held_starts
        members = checks.indices("members", members, len(starts) - 1)
        outsiders = checks.whole("outsiders", outsiders, least=0)
        labels, overlaps = self._shared(members, min_overlap, exclude)
        if measure == WEIGHTED:
            boosts = np.zeros(len(members))
            if activity is not None:
                active, amounts = checks.activity(activity, len(members))
                boosts[active] = np.log1p(amounts)
            scores = self._weights.cosines(self._layout, members, boosts, outsiders, labels)
        else:
            size, population = len(members) + outsiders, self._population
            if exclude is None:
                population += outsiders + int((ragged.lengths_of(starts, members) == 0).sum())
            # A base that grew after the matrix was made must still fit among everyone.
            others = (self._layout.label_sizes[labels] - overlaps).max(initial=0)
            scores = self._scores(measure, labels, overlaps, size, max(population, size + others))
        return Neighbours.ranked(self._layout.label_items[labels], scores, overlaps)

    def similar_people(
        self, items: ArrayLike, *, min_overlap: int, exclude: int | None = None
    ) -> Neighbours:
        """People by `l2` on the transposed matrix, for one who holds `items`."""
        matrix = self._layout
        items = np.unique(checks.indices("items", items, self._item_count))
        members = np.concatenate([items[:0], *map(self.members, items)])
        people, overlaps = ragged.tally(members, len(matrix.held_starts) - 1, _least(min_overlap))
        degrees = ragged.lengths_of(matrix.held_starts, people)
        order = ragged.stable_order(degrees)
        if exclude is not None:
            order = order[people[order] != exclude]
        people, overlaps = people[order], overlaps[order]
        scores = l2(overlaps.astype(float), float(len(items)), degrees[order].astype(float), None)
        return Neighbours.ranked(people, scores, overlaps)

    def _shared(
        self,
        members: np.ndarray,
        min_overlap: int,
        exclude: int | None,
        row: np.ndarray | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The labels that enough of these people hold, ascending, and how many hold each.

        `row` has those counts for every label, if they are known already.
        """
        matrix = self._layout
        if row is None:
            held = matrix.held_labels.take(ragged.positions(matrix.held_starts, members)[0])
            labels, overlaps = ragged.tally(held, self._item_count, _least(min_overlap))
        else:
            labels, overlaps = ragged.at_least(row, _least(min_overlap))
        if exclude is None:
            return labels, overlaps
        others = labels != matrix.item_labels[checks.index("exclude", exclude, self._item_count)]
        return labels[others], overlaps[others]

    def _scores(
        self, measure: str | float, labels: np.ndarray, overlaps: np.ndarray, size: int, people: int
    ) -> np.ndarray:
        sizes = self._layout.label_sizes[labels].astype(float)
        return formula_of(measure)(overlaps.astype(float), float(size), sizes, float(people or 1))

    @cached_property
    def _layout(self) -> Layout:
        return Layout(*(ragged.read_only(self._arrays[name]) for name in Layout._fields))

    @cached_property
    def _weights(self) -> Weights:
        if self._activity is not None:
            return Weights.of(self._layout, self._activity)
        return Weights(*(ragged.read_only(self._arrays[name]) for name in Weights._fields))

    @cached_property
    def _hubs(self) -> np.ndarray | None:
        """Only once saved: a matrix that is prepared for one batch has no use for them."""
        return ragged.read_only(self._arrays[hubs.KEY]) if self._activity is None else None

    @cached_property
    def _population(self) -> int:
        """How many people hold anything."""
        starts = self._layout.held_starts
        return int(np.count_nonzero(starts[1:] != starts[:-1]))

    @property
    def _item_count(self) -> int:
        return len(self._layout.item_labels)


def _least(min_overlap: int) -> int:
    """Items that share nobody are never candidates, so 0 means 1."""
    return min(max(checks.whole("min_overlap", min_overlap, least=0), 1), checks.LARGEST_INDEX)
