"""`auto` with its defaults: accuracy on real files, a routine refit, and one request."""

import csv
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from recommender.algorithms import MODELS, Side, tune
from recommender.algorithms.evaluation import Split, ndcg
from recommender.algorithms.evaluation.splits import split_by

from .generate import memberships
from .related_items import REAL_FILES, THREADS
from .timing import Figure, median_seconds, seconds

ACCURACY = {"meetup": (0.297, 0.33), "lastfm": (0.258, 0.28)}
SHOWN = 12


def run(data: Path | None) -> list[Figure]:
    figures = list(speed())
    if data is not None:
        for name in ACCURACY:
            figures += accuracy(name, held_out_by_hash(data / REAL_FILES[name]))
    return figures


def accuracy(name: str, split: Split) -> Iterator[Figure]:
    model, people = MODELS["auto"](), split.people_on_both_sides()
    yield Figure(f"Tune and fit auto, {name}", seconds(partial(model.fit, split.train, split.side)))
    found = ndcg(model.recommend(split.train[people]).items, split.test[people]).mean()
    yield Figure(f"Its nDCG@10, {name}", found, None, None, *ACCURACY[name], unit="")


def held_out_by_hash(path: Path) -> Split:
    """A fifth of the (user, item) rows, the same on every machine. Counts are ignored."""
    with path.open(newline="", encoding="utf-8") as file:
        pairs = sorted({(row["user"], row["item"]) for row in csv.DictReader(file)})
    held_out = np.array([zlib.crc32(",".join(pair).encode()) % 5 == 0 for pair in pairs])
    people, items = (np.unique(keys, return_inverse=True)[1] for keys in np.array(pairs).T)
    matrix = sparse.csr_array((np.ones(len(pairs), np.float32), (people, items)))
    return split_by(matrix, Side(), held_out)


def speed() -> Iterator[Figure]:
    from implicit.cpu.als import AlternatingLeastSquares

    matrix, tuning = memberships("medium"), {}
    yield Figure("Tune auto, medium", seconds(lambda: tuning.update(tune(matrix))))
    model = MODELS["auto"](tuning)
    ours = median_seconds(partial(model.fit, matrix), runs=3, warm_up=0)
    with threadpool_limits(1, "blas"):
        peer = AlternatingLeastSquares(num_threads=THREADS, random_state=0)
        theirs = seconds(partial(peer.fit, sparse.csr_matrix(matrix), show_progress=False))
        job = "Refit auto against implicit's default ALS, medium"
        yield Figure(job, ours, theirs, ours / theirs, must=2, aim=1, at_most=True)

        histories = matrix[np.flatnonzero(np.diff(matrix.indptr))[:301]]
        lists = model.recommend(histories, SHOWN).items
        requests = cycle([(histories[[row]], items) for row, items in enumerate(lists)])

        def request() -> None:
            history, items = next(requests)
            model.score(history)
            model.explain(history, items)

        time = 1000 * median_seconds(request, runs=len(lists))
        yield Figure(f"Score one history and explain {SHOWN} items, medium", time, unit="ms")
