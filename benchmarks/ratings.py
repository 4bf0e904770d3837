"""Rating prediction: item-knn against Surprise's KNNBaseline, and the accuracy of auto."""

import csv
import statistics
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from recommender.algorithms import MODELS, Side
from recommender.algorithms.evaluation import Split, random_split, rmse
from recommender.algorithms.models.base import Predicted
from recommender.algorithms.models.calibration import REACH
from recommender.algorithms.models.inputs import entry_rows

from .generate import Size, ratings
from .timing import Figure, median_seconds


class File(NamedTuple):
    path: str
    columns: tuple[str, str, str]
    scale: tuple[float, float]
    must: float
    aim: float


FILES = {
    "insteval": File("insteval/ratings.csv", ("user", "item", "value"), (1, 5), 1.185, 1.175),
    "transcripts": File(
        "transcripts/grades.csv", ("student", "class", "grade_points"), (0, 4), 0.535, 0.52
    ),
}
FILM_SITE = Size(people=4_000, items=2_000, joins=500_000)
SPEED_TARGETS = 100, 200
PEER_RUNS = 3


def run(data: Path | None) -> list[Figure]:
    generated = random_split(ratings(FILM_SITE), Side(scale=(1, 5)))
    figures = [*speed("500,000 generated ratings", generated, *SPEED_TARGETS)]
    if data is not None:
        splits = {name: read_split(data, file) for name, file in FILES.items()}
        figures += speed("insteval", splits["insteval"])
        for name, split in splits.items():
            figures += accuracy(name, split)
    return figures


def ours(method: str, split: Split) -> Predicted:
    train, test, side = split
    return MODELS[method]().fit(train, side).predict(train, entry_rows(test), test.indices)


def peer(split: Split) -> tuple[float, float]:
    """Seconds and RMSE, with the similarity that its manual advises. Loading is not timed."""
    import surprise

    loader = surprise.Dataset(surprise.Reader(rating_scale=split.side.scale))
    train = loader.construct_trainset([(*entry, None) for entry in triples(split.train)])
    test, times = triples(split.test), []
    options = {"name": "pearson_baseline", "user_based": False}
    for _ in range(PEER_RUNS):
        start = time.perf_counter()
        found = surprise.KNNBaseline(sim_options=options, verbose=False).fit(train).test(test)
        times.append(time.perf_counter() - start)
    return statistics.median(times), rmse(np.array([one.est for one in found]), split.test.data)


def speed(name: str, split: Split, *targets: float) -> Iterator[Figure]:
    theirs, their_error = peer(split)
    error = rmse(ours("item-knn", split).means, split.test.data)
    if error > their_error:
        raise RuntimeError("item-knn is less accurate than Surprise, so their times mean nothing.")
    own = median_seconds(lambda: ours("item-knn", split))
    yield Figure(f"Item kNN, fit and predict, {name}", own, theirs, theirs / own, *targets)
    yield Figure("Its RMSE", error, their_error, unit="stars")


def accuracy(name: str, split: Split) -> Iterator[Figure]:
    (means, deviations), actual, file = ours("auto", split), split.test.data, FILES[name]
    job, error = f"RMSE of auto from Python, {name}", rmse(means, actual)
    yield Figure(job, error, must=file.must, aim=file.aim, unit="", at_most=True)
    held = 100 * float(np.mean(np.abs(means - actual) <= REACH * deviations))
    yield Figure("Ratings within its 80% range", held, unit="%")


def triples(matrix: Any) -> list[tuple[int, int, float]]:
    parts = entry_rows(matrix), matrix.indices, matrix.data
    return list(zip(*(part.tolist() for part in parts), strict=True))


def read_split(data: Path, file: File) -> Split:
    """A fifth is held out, by a hash of the person and the item."""
    user, item, value = file.columns
    with (data / file.path).open(newline="", encoding="utf-8") as lines:
        rated = {(r[user], r[item]): float(r[value]) for r in csv.DictReader(lines) if r[value]}
    held = np.array([zlib.crc32(",".join(pair).encode()) % 5 == 0 for pair in rated])
    pairs = np.array([np.unique(keys, return_inverse=True)[1] for keys in np.array([*rated]).T])
    values, shape = np.array([*rated.values()], np.float32), pairs.max(axis=1) + 1
    train, test = (
        sparse.csr_array((values[part], pairs[:, part].astype(np.int32)), shape=shape)
        for part in (~held, held)
    )
    return Split(train, test, Side(scale=file.scale))
