"""Who gave which item which tag, and sparse tables whose rows and columns are ids."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from .. import ragged
from ..lookup import located

Entries = tuple[np.ndarray, np.ndarray, np.ndarray]


class Taggings(NamedTuple):
    """Parallel arrays. Ids are from 0 to under 2³¹. A post is one person's tags on one item."""

    person: np.ndarray
    item: np.ndarray
    tag: np.ndarray
    time: np.ndarray  # Unix seconds, or NaN

    @classmethod
    def of(cls, rows: Any) -> "Taggings":
        """From (person, item, tag, time) rows. It keeps the latest of repeats, oldest first."""
        table = np.array(rows, np.float64).reshape(-1, 4)
        table = table[np.argsort(np.nan_to_num(table[:, 3], nan=-np.inf), kind="stable")[::-1]]
        order = np.lexsort(table[:, :3].T)
        is_first = np.diff(table[order, :3], axis=0, prepend=-1).any(axis=1)
        person, item, tag, time = table[np.sort(order[is_first])[::-1]].T
        return cls(person.astype(np.int64), item.astype(np.int64), tag.astype(np.int64), time)

    def where(self, index: Any) -> "Taggings":
        return Taggings(*(column[index] for column in self))

    def posts(self) -> np.ndarray:
        return self.person << 32 | self.item


class Grouped:
    """Taggings, ready to be looked up by one of their columns. Each group stays oldest first."""

    def __init__(self, taggings: Taggings, column: np.ndarray) -> None:
        order = ragged.stable_order(column)
        self._keys, self._taggings = column[order], taggings.where(order)

    def latest(self, key: int, most: int) -> Taggings:
        start, stop = self._keys.searchsorted([key, key + 1]).tolist()
        return self._taggings.where(slice(max(start, stop - most), stop))


class Table(NamedTuple):
    """The row of `keys[i]` is `columns` and `values` from `starts[i]`, largest value first."""

    keys: np.ndarray
    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, rows: np.ndarray, columns: np.ndarray, values: np.ndarray, most: int) -> Self:
        """With only the `most` largest values of each row."""
        order = np.lexsort((columns, -values, rows))
        keys, firsts, lengths = np.unique(rows[order], return_index=True, return_counts=True)
        kept = order[np.arange(len(order)) - firsts.repeat(lengths) < most]
        starts = ragged.starts_of(lengths.clip(max=most))
        return cls(keys, starts, columns[kept].astype(np.int32), values[kept].astype(np.float32))

    @classmethod
    def stored(cls, arrays: Mapping[str, np.ndarray], name: str) -> Self:
        return cls(*(arrays[f"{name}.{field}"] for field in cls._fields))

    def entries(self, keys: np.ndarray) -> Entries:
        """For each entry of these keys' rows: the key's position in `keys`, column and value."""
        at, known = located(self.keys, keys)
        found, lengths = ragged.positions(self.starts, at[known])
        return known.nonzero()[0].repeat(lengths), self.columns[found], self.values[found]

    def followed(self, entries: Entries) -> Entries:
        """Each entry replaced by the row that it names, times its value."""
        rows, keys, weights = entries
        at, columns, values = self.entries(keys)
        return rows[at], columns, values * weights[at]


def pair_counts(rows: np.ndarray, columns: np.ndarray) -> Entries:
    """The distinct pairs of ids, in order, and how often each occurs."""
    pairs, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, counts


def distinct_rows(rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct `rows`, and how many distinct columns each has."""
    return np.unique(pair_counts(rows, columns)[0], return_counts=True)


def flattened(lists: Sequence[Any]) -> Entries:
    """A 1 for each id in each list."""
    rows = np.arange(len(lists)).repeat([len(each) for each in lists])
    return rows, np.concatenate(lists).astype(np.int64), np.ones(len(rows))


class Columns:
    """Dense matrices over the few tags that matter to one batch."""

    def __init__(self, *tags: np.ndarray) -> None:
        self.tags = np.unique(np.concatenate(tags))

    def summed(self, entries: Entries, height: int) -> np.ndarray:
        """Entries of other tags are left out."""
        (rows, tags, values), width = entries, len(self.tags)
        at, known = located(self.tags, tags)
        cells = np.bincount((rows * width + at)[known], values[known], height * width)
        return cells.reshape(height, width).astype(np.float32)
