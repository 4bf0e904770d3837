"""A sample of people with held-out signals, on which every method is measured alike."""

from typing import NamedTuple

import numpy as np

from ..models.base import Histories, Model
from ..models.inputs import Matrix, entries_where, entry_rows
from .intervals import Estimate, coverage, ratios
from .metrics import ranking_metrics
from .splits import Split

MOST_PEOPLE = 10_000
FEWEST_PEOPLE = 5  # a figure from fewer would say little, except about those people
COLD_PERSON, COLD_ITEM = 2, 5  # the most training signals that each may have


class Trial(NamedTuple):
    histories: Histories  # the sample's training rows
    held_out: Matrix
    popularity: np.ndarray  # training signals by item
    population: int  # people with training signals
    seed: int
    people: np.ndarray  # the sample's rows in the split

    @classmethod
    def of(cls, split: Split, seed: int, most: int | None = None) -> "Trial":
        train, test, side = split
        people = np.flatnonzero(np.diff(test.indptr))
        most = most or MOST_PEOPLE
        if len(people) > most:
            people = np.sort(np.random.default_rng(seed).choice(people, most, replace=False))
        groups = None if side.groups is None else [side.groups[row] for row in people.tolist()]
        popularity = np.bincount(train.indices, minlength=train.shape[1])
        population = int(np.count_nonzero(np.diff(train.indptr)))
        histories = Histories(train[people], groups)
        return cls(histories, test[people], popularity, population, seed, people)

    @property
    def signal_counts(self) -> np.ndarray:
        return np.diff(self.histories.matrix.indptr)

    def rating_errors(self, model: Model) -> dict[str, Estimate]:
        rows, items = entry_rows(self.held_out), self.held_out.indices
        errors = model.predict(self.histories, rows, items).means - self.held_out.data
        found: dict[str, Estimate] = {}
        for prefix, entries in self._groups(everyone=np.ones(len(rows), bool)).items():
            people = np.unique(rows[entries], return_inverse=True)[1]
            counts = np.bincount(people)
            if len(counts) >= FEWEST_PEOPLE:
                powers = {"rmse": errors[entries] ** 2, "mae": np.abs(errors[entries])}
                sums = {name: (np.bincount(people, each), counts) for name, each in powers.items()}
                means = ratios(sums, self.seed)
                found |= {f"{prefix}rmse": means["rmse"].root(), f"{prefix}mae": means["mae"]}
        return found

    def list_accuracy(self, items: np.ndarray, relevant: np.ndarray) -> dict[str, Estimate]:
        """`relevant` marks the held-out entries that a list should hold."""
        has_history = self.signal_counts[entry_rows(self.held_out)] > 0
        found: dict[str, Estimate] = {}
        for prefix, entries in self._groups(everyone=has_history).items():
            wanted = entries_where(self.held_out, entries & relevant)
            people = np.flatnonzero(np.diff(wanted.indptr))
            if len(people) >= FEWEST_PEOPLE:
                metrics, ones = ranking_metrics(items, wanted), np.ones(len(people))
                sums = {
                    f"{prefix}{name}@{items.shape[1]}": (values[people], ones)
                    for name, values in metrics.items()
                }
                found |= ratios(sums, self.seed)
        return found

    def list_character(self, items: np.ndarray) -> dict[str, Estimate]:
        """What the lists of people with a history are like, whether or not they are right."""
        people = np.flatnonzero((self.signal_counts > 0) & (items[:, 0] >= 0))
        if len(people) < FEWEST_PEOPLE:
            return {}
        items, held = items[people], self.histories.matrix[people]

        def list_mean(by_item: np.ndarray) -> np.ndarray:
            return by_item[items].mean(axis=1, where=items >= 0)

        surprise = np.log2((self.population + 1) / (self.popularity + 1))
        own = np.bincount(entry_rows(held), self.popularity[held.indices]) / np.diff(held.indptr)
        sums = {
            "novelty": (list_mean(surprise), np.ones(len(people))),
            "popularity_bias": (list_mean(self.popularity), own),
        }
        reach = coverage(items, len(self.popularity), self.seed)
        return {"coverage": reach, **ratios(sums, self.seed)}

    def _groups(self, everyone: np.ndarray) -> dict[str, np.ndarray]:
        """The held-out entries that count under each prefix of a metric's name."""
        return {
            "": everyone,
            "cold_people_": self.signal_counts[entry_rows(self.held_out)] <= COLD_PERSON,
            "cold_items_": everyone & (self.popularity[self.held_out.indices] <= COLD_ITEM),
        }
