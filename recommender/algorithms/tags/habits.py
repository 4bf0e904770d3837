"""How one person tags: their vocabulary, and what they put on items like this one."""

import numpy as np

from ..lookup import located, looked_up
from .knowledge import Knowledge
from .taggings import Columns, Taggings

SITTING = 86_400  # the seconds in which the pull of a tag that was just used falls to 1 / e
Features = dict[str, np.ndarray]


class Habits:
    """Matrices have a row per post of the person, or per target, and a column per tag."""

    def __init__(self, known: Knowledge, own: Taggings, columns: Columns) -> None:
        self._known, self._own, self._columns = known, own, columns
        self._items, self._post = np.unique(own.item, return_inverse=True)
        self._mine = columns.summed((self._post, own.tag, np.ones(len(own.tag))), len(self._items))
        self._uses = self._mine.sum(axis=0, keepdims=True)

    def vocabulary(self, times: np.ndarray, chosen: np.ndarray) -> Features:
        posts, taggings = len(self._items), len(self._post)
        when, place = np.full(posts, np.nan), np.zeros((1, posts))
        when[self._post] = self._own.time
        place[0, self._post] = np.arange(taggings) / max(taggings, 1)
        return {
            "own_share": self._uses / (posts + 1),
            "own_count": np.log1p(self._uses),
            "own_has": np.sign(self._uses),
            "posts": np.full((1, 1), np.log1p(posts)),
            "post_size": np.full((1, 1), np.log1p(taggings / max(posts, 1))),
            "novelty": np.full((1, 1), ((self._uses == 1).sum() + 0.5) / (taggings + 1)),
            "recent": self._mean(np.exp(5 * (place - 1)), 0.1),
            "sitting": self._mean(
                np.nan_to_num(np.exp(-abs(times[:, None] - when) / SITTING)), 0.5
            ),
            "together": self._mean((chosen @ self._mine.T) ** 2, 0.5),
        }

    def on_similar(self, items: np.ndarray, counts: np.ndarray) -> Features:
        """Items are alike by the cosine of other people's tags, or by who chose them."""
        known, tags, mine = self._known, self._columns.tags, self._mine
        rows, carried, people = entries = known.item_tags.entries(self._items)
        theirs = (self._columns.summed(entries, len(mine)) - mine).clip(min=0)
        rarities = looked_up(known.tags, known.tag_rarities, tags)
        weights = _weighted(people, looked_up(known.tags, known.tag_rarities, carried))
        beyond = np.bincount(rows, weights**2 * ~located(tags, carried)[1], len(mine))
        target = _unit(_weighted(counts, rarities), 0)
        alike = target @ _unit(_weighted(theirs, rarities), beyond).T
        with_own = target @ _unit(_weighted(theirs + mine, rarities), beyond).T
        audience = looked_up(known.items, known.audiences, items)
        shared = (audience @ looked_up(known.items, known.audiences, self._items).T).clip(min=0)
        offered = np.sign(theirs).sum(axis=0, keepdims=True)
        adopted = (np.sign(theirs) * mine).sum(axis=0, keepdims=True)
        return {
            "near": self._mean(alike**2, 0.05),
            "nearer": self._mean(alike**6, 0.001),
            "nearest": self._best(alike),
            "nearest_of_all": alike.max(axis=1, keepdims=True, initial=0),
            "near_with_own": self._mean(with_own**4, 0.005),
            "typical": alike @ mine / (self._uses + 0.5),
            "audience": self._mean(shared**4, 0.02),
            "nearest_audience": self._best(shared),
            "near_in_both": self._mean((shared * (alike + 0.1)) ** 2, 0.005),
            # Whether the person takes up the tag where others have used it.
            "offered": np.log1p(offered),
            "adopted": (adopted + 0.2) / (offered + 1),
            "conformity": np.full((1, 1), (adopted.sum() + 1) / (len(self._post) + 2)),
        }

    def _mean(self, weights: np.ndarray, doubt: float) -> np.ndarray:
        """The weighted share of the posts that have each tag, shrunk towards zero."""
        weights = weights.astype(np.float32)
        return weights @ self._mine / (weights.sum(axis=1, keepdims=True) + doubt)

    def _best(self, weights: np.ndarray) -> np.ndarray:
        """The largest weight among the posts that have each tag."""
        best = np.zeros((len(weights), len(self._columns.tags)), np.float32)
        if len(self._post):
            order = np.argsort(self._own.tag)
            used = self._uses[0].nonzero()[0]
            firsts = self._own.tag[order].searchsorted(self._columns.tags[used])
            best[:, used] = np.maximum.reduceat(weights[:, self._post[order]], firsts, axis=1)
        return best


def _weighted(counts: np.ndarray, rarities: np.ndarray) -> np.ndarray:
    # A tag that is newer than the fit has no rarity yet.
    return np.sqrt(counts * np.sqrt(counts) * rarities.clip(min=0.5))


def _unit(vectors: np.ndarray, beyond: np.ndarray | float) -> np.ndarray:
    """`beyond` is the squared length of what each vector has outside these columns."""
    lengths = np.sqrt((vectors**2).sum(axis=1) + beyond).clip(min=1e-9)
    return vectors / lengths.astype(np.float32)[:, None]
