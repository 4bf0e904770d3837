"""The interface of every personal model."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, ragged
from ..neighbours import NO_ITEM, NO_SCORE
from .inputs import Histories, Matrix, Side, entry_rows, training, without_small_groups

__all__ = ["NO_EVIDENCE", "Because", "Histories", "Model", "Predicted", "Recommended", "Side"]

BATCH_CELLS = 1 << 21  # scores held at once by `recommend`
LARGE_BATCH = 500  # histories, from which the compiled kernels are worth loading
LONGEST_LIST = 200  # that they keep by insertion


class Because(NamedTuple):
    """What moved an item's score most: a held `item`, or the word or group in `label`."""

    kind: Literal["item", "content", "people", "group", "popular", "trending", "none"]
    item: int = NO_ITEM
    label: str = ""


NO_EVIDENCE = Because("none")


class Recommended(NamedTuple):
    """A row per history, best first and then by item, padded with -1 and -inf."""

    items: np.ndarray  # int32
    scores: np.ndarray  # float32


class Predicted(NamedTuple):
    means: np.ndarray  # float32, within the scale
    deviations: np.ndarray  # float32


class Model:
    """The public methods check and tidy their arguments, then call their underscored namesakes.

    A subclass keeps each constructor keyword in an attribute of the same name, and all that it
    learns in `fitted`. That is all it takes to be saved and restored.
    """

    predicts: ClassVar[bool] = False
    # Whether it keeps to `Facts.min_people` itself. Other models never see a smaller item.
    hides_small_groups: ClassVar[bool] = False
    fitted: dict[str, np.ndarray]
    item_count: int
    scale: tuple[float, float] | None

    def fit(self, matrix: Any, side: Side | None = None) -> Self:
        matrix, side = training(matrix, side)
        if not self.hides_small_groups:
            matrix, side = without_small_groups(matrix, side)
        self._reset(matrix.shape[1], side.scale)
        self._fit(matrix, side)
        return self

    def score(self, histories: Any) -> np.ndarray:
        """A new (rows, items) float32 array. Scores compare within a row only."""
        return self._score(Histories.of(histories, self.item_count))

    def recommend(self, histories: Any, k: int = 10) -> Recommended:
        """The `k` items that score best for each history, without those that it holds."""
        histories, k = Histories.of(histories, self.item_count), checks.whole("k", k, least=1)
        rows, step = histories.matrix.shape[0], max(BATCH_CELLS // max(self.item_count, 1), 1)
        found = Recommended(np.empty((rows, k), np.int32), np.empty((rows, k), np.float32))
        select = selection_for(rows, k)
        for start in range(0, rows, step):
            batch, span = histories.rows(start, start + step), slice(start, start + step)
            found.items[span], found.scores[span] = select(self.score(batch), batch.matrix, k)
        return found

    def explain(self, history: Any, items: ArrayLike) -> list[Because]:
        """Why each item has its score, for one history. Item -1 is one that the fit never saw."""
        history, wanted = self._one(history), self._items(items)
        known = wanted[wanted != NO_ITEM]
        reasons = iter(self._explain(history, known) if len(known) else ())
        return [NO_EVIDENCE if item == NO_ITEM else next(reasons) for item in wanted.tolist()]

    def predict(self, histories: Any, rows: ArrayLike, items: ArrayLike) -> Predicted:
        """The rating that history `rows[i]` would give to `items[i]`, which may be -1."""
        if not self.predicts or self.scale is None:
            raise ValueError(f"{type(self).__name__} was not fitted to predict ratings.")
        histories, items = Histories.of(histories, self.item_count), self._items(items)
        rows = checks.indices("rows", rows, histories.matrix.shape[0])
        if len(rows) != len(items):
            raise ValueError("Expected as many rows as items.")
        means, deviations = self._predict(histories, rows, items)
        return Predicted(means.clip(*self.scale).astype(np.float32), deviations.astype(np.float32))

    def similarity(self, items: ArrayLike) -> np.ndarray:
        """How alike each pair is, up to 1 for copies; 0 if the model cannot say, as for item -1."""
        items = self._items(items)
        known = items != NO_ITEM
        if not known.any():
            return np.zeros((len(items), len(items)), np.float32)
        found = self._similarity(np.where(known, items, 0))
        return found if known.all() else found * np.outer(known, known)

    def config(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def arrays(self) -> dict[str, np.ndarray]:
        scale = np.array(self.scale or (), np.float64)
        return {**self.fitted, "item_count": np.array([self.item_count]), "scale": scale}

    @classmethod
    def restore(cls, config: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Self:
        """From what `config` and `arrays` returned. The arrays are neither copied nor written."""
        model = cls(**config)
        fitted = {name: ragged.read_only(array) for name, array in arrays.items()}
        model._reset(int(fitted.pop("item_count")[0]), fitted.pop("scale").tolist())
        model.fitted = fitted
        return model

    def _fit(self, matrix: Matrix, side: Side) -> None:
        raise NotImplementedError

    def _score(self, histories: Histories) -> np.ndarray:
        raise NotImplementedError

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        """There is at least one item, and none is -1."""
        raise NotImplementedError

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        """Before clipping."""
        raise NotImplementedError

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        return np.zeros((len(items), len(items)), np.float32)

    def _reset(self, item_count: int, scale: Any) -> None:
        """Also forgets each `cached_property` of an earlier fit."""
        for name in [name for name in vars(self) if _is_cached(type(self), name)]:
            delattr(self, name)
        self.fitted, self.item_count = {}, item_count
        self.scale = (float(scale[0]), float(scale[1])) if scale else None

    def _one(self, history: Any) -> Histories:
        found = Histories.of(history, self.item_count)
        if found.matrix.shape[0] != 1:
            raise ValueError("Expected one history.")
        return found

    def _items(self, items: ArrayLike) -> np.ndarray:
        found = np.asarray(items)
        checks.indices(
            "items", found[found != NO_ITEM] if found.ndim == 1 else found, self.item_count
        )
        return found.astype(np.int32)


def is_large_batch(rows: int, k: int) -> bool:
    return rows >= LARGE_BATCH and k <= LONGEST_LIST


def selection_for(rows: int, k: int) -> Callable[[np.ndarray, Matrix, int], Recommended]:
    """`best_unheld`; or, when there are this many rows in all, a compiled equal of it."""
    if not is_large_batch(rows, k):
        return best_unheld
    from ..kernels.best import best_of_scores

    return lambda scores, held, k: Recommended(*best_of_scores(scores, held, k))


def best_unheld(scores: np.ndarray, held: Matrix, k: int) -> Recommended:
    """The best `k` of each row, without the entries of `held`. Overwrites `scores`."""
    rows, items = scores.shape
    found = Recommended(np.full((rows, k), NO_ITEM, np.int32), np.full((rows, k), NO_SCORE, "f4"))
    if not scores.size:
        return found
    scores[entry_rows(held), held.indices] = NO_SCORE
    k = min(k, items)
    least = np.partition(scores, items - k, axis=1)[:, [items - k]]
    chosen, tied = scores > least, scores == least
    room = k - np.count_nonzero(chosen, axis=1)
    for row in (np.count_nonzero(tied, axis=1) > room).nonzero()[0].tolist():
        tied[row, tied[row].nonzero()[0][room[row]] :] = False
    columns = np.flatnonzero(chosen | tied).reshape(rows, k) % items
    values = np.take_along_axis(scores, columns, axis=1)
    order = np.argsort(-values, axis=1, kind="stable")
    found.scores[:, :k] = np.take_along_axis(values, order, axis=1)
    found.items[:, :k] = np.take_along_axis(columns, order, axis=1)
    found.items[found.scores == NO_SCORE] = NO_ITEM
    return found


def _is_cached(cls: type, name: str) -> bool:
    return isinstance(getattr(cls, name, None), cached_property)
