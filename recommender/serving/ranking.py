"""Orders a few candidates for one person, from ratings too fresh to be in any build."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from recommender.algorithms import MODELS, Side

# What fewer other people have rated is treated as unrated, so that nothing points at one of them.
MIN_PEOPLE = 5
# A smaller share of the scale than this is no reason.
SLIGHT = 0.02

Reason = Literal["alike", "opposed", "taste", "popular", "recent", "unlikely", "unpopular", "rated"]


class Ranked(NamedTuple):
    """It has no score, because a change in one would give away the latest rating."""

    candidate: int
    reason: Reason


class _Evidence(NamedTuple):
    """About one candidate, in shares of the scale."""

    standing: float = 0  # its damped mean, less the mean of all ratings
    lift: float = 0  # what the person's neighbours add
    liked: bool = False  # by most who rated it
    alike: bool = False  # liked by most of those who agree with the person
    opposed: bool = False  # disliked by most of those who disagree


def rank(
    person: int,
    ratings: Sequence[tuple[int, int, float]],
    candidates: Sequence[int],
    scale: tuple[float, float] = (0, 1),
) -> list[Ranked]:
    """Best first: by damped mean plus what neighbours add, then in the order given, newest first.

    `ratings` are (person, candidate, rating), one for each pair. Those of things that are not
    candidates serve to find neighbours. What the person has already rated comes last. Models are
    fitted on each call, so the caller bounds the rows.
    """
    rows = np.array(ratings, np.float64).reshape(-1, 3)
    people, things = rows[:, :2].T.astype(np.int64)
    values = (rows[:, 2] - scale[0]) / (scale[1] - scale[0])
    evidence = _weigh(people == person, people, things, values)
    rated = set(things[people == person].tolist())
    fresh = {each: evidence.get(each, _Evidence()) for each in candidates if each not in rated}
    order = sorted(fresh, key=lambda each: _merit(fresh[each]), reverse=True)
    ranked = [Ranked(each, _reason(fresh[each])) for each in order]
    return ranked + [Ranked(each, "rated") for each in candidates if each in rated]


def _merit(found: _Evidence) -> tuple[float, bool]:
    return round(found.standing + found.lift, 4), found.liked


def _reason(found: _Evidence) -> Reason:
    """Whichever term moved it most."""
    if found.standing + found.lift < -SLIGHT:
        return "unlikely" if found.lift < found.standing else "unpopular"
    if found.lift > max(found.standing, SLIGHT):
        return "alike" if found.alike else "opposed" if found.opposed else "taste"
    return "popular" if found.liked else "recent"


def _weigh(
    is_own: np.ndarray, people: np.ndarray, things: np.ndarray, values: np.ndarray
) -> dict[int, _Evidence]:
    """For each thing that enough others have rated. The person's own ratings are in no fit."""
    known, columns = np.unique(things, return_inverse=True)
    is_known = np.bincount(columns[~is_own], minlength=len(known)) >= MIN_PEOPLE
    if not is_known.any():
        return {}
    own, others = is_known[columns] & is_own, is_known[columns] & ~is_own
    # A last, empty column shows what an unrated thing scores.
    width = len(known) + 1
    raters, rows = np.unique(people[others], return_inverse=True)
    matrix = _matrix(rows, columns[others], values[others], (len(raters), width))
    # The person, then a stranger.
    histories = _matrix(np.zeros(own.sum(), int), columns[own], values[own], (2, width))
    side = Side(scale=(0, 1))
    means = MODELS["popular"]().fit(matrix, side).score(histories)[0]
    lifts, weights = np.zeros(width), np.zeros(len(raters))
    if own.sum() > 1:
        model = cast(Any, MODELS["user-knn"])(min_people=MIN_PEOPLE).fit(matrix, side)
        lifts = np.subtract(*model.score(histories))
        neighbours, nearness = model.similarities(histories[:1])
        weights[neighbours] = nearness

    def most(among: np.ndarray, sign: int) -> list[bool]:
        at, leanings = columns[others][among], np.sign(values[others][among] - 0.5)
        enough = np.bincount(at, minlength=width) >= MIN_PEOPLE
        return (enough & (sign * np.bincount(at, leanings, width) > 0)).tolist()

    found = map(
        _Evidence,
        (means - means[-1]).tolist(),
        (lifts - lifts[-1]).tolist(),
        most(np.ones(len(rows), bool), 1),
        most(weights[rows] > 0, 1),
        most(weights[rows] < 0, -1),
    )
    return dict(zip(known.tolist(), found, strict=False))


def _matrix(
    rows: np.ndarray, columns: np.ndarray, values: np.ndarray, shape: tuple[int, int]
) -> Any:
    from scipy import sparse

    order = np.argsort(rows * shape[1] + columns)
    starts = rows[order].searchsorted(np.arange(shape[0] + 1))
    return sparse.csr_array((values[order].astype(np.float32), columns[order], starts), shape=shape)
