"""`als` against implicit's, on the same matrix and threads: the fit, and top 10 for everyone.

Both get four fifths of the matrix. The rest shows that they are equally accurate.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from recommender.algorithms import MODELS
from recommender.algorithms.evaluation import ndcg, random_split
from recommender.algorithms.kernels import least_squares
from recommender.algorithms.models.inputs import with_values

from .generate import memberships
from .related_items import REAL_FILES, THREADS, read_matrix
from .timing import Figure, median_seconds

FACTORS, ITERATIONS, K = 64, 15, 10
RUNS = 3
PEER_BATCH = 1000  # implicit holds a batch's scores all at once
JUDGED = 20_000  # people whose lists are compared with what they hold out
EQUAL_ACCURACY = 0.98  # the two start from different random factors


def run(data: Path | None) -> list[Figure]:
    import implicit  # noqa: F401  # loads SciPy's BLAS, which a limit reaches only once loaded

    with threadpool_limits(1, "blas"):  # as implicit asks for its fit, whose threads are its own
        figures = list(compare("medium", memberships("medium"), fit=(2.5, 4), top=(10, 25)))
        if data is not None:
            for name, path in REAL_FILES.items():
                figures += compare(name, read_matrix(data / path))
    return figures


def compare(name: str, matrix: Any, fit: tuple = (), top: tuple = ()) -> Iterator[Figure]:
    split = random_split(matrix)
    train, judged = sparse.csr_matrix(split.train), split.people_on_both_sides()[:JUDGED]
    ours = MODELS["als"](factors=FACTORS, iterations=ITERATIONS).fit(train)
    peer = peer_like(ours)

    def fit_peer() -> None:
        peer.user_factors = peer.item_factors = None
        peer.fit(train, show_progress=False)

    times = [median_seconds(job, RUNS, warm_up=0) for job in (partial(ours.fit, train), fit_peer)]
    yield speed(f"ALS fit, {FACTORS} factors, {name}", *times, fit)

    lists = ours.recommend(train[judged], K).items, peer_top(peer, train, judged)[0]
    accuracy, theirs = (ndcg(items, split.test[judged]).mean() for items in lists)
    job = f"Its nDCG@{K}, {name}"
    yield Figure(job, accuracy, theirs, accuracy / theirs, EQUAL_ACCURACY, unit="")
    yield from top_for_everyone(name, ours, peer, train, top)

    history = train[[np.diff(train.indptr).argsort()[train.shape[0] // 2]]]
    one = 1000 * median_seconds(partial(ours.score, history), runs=201)
    yield Figure(f"Fold in and score one history, {name}", one, unit="ms")


def peer_like(ours: Any) -> Any:
    """With the same loss: implicit's `alpha` is the whole confidence, and its λ is absolute."""
    from implicit.cpu.als import AlternatingLeastSquares

    return AlternatingLeastSquares(
        factors=FACTORS,
        iterations=ITERATIONS,
        alpha=1 + ours.alpha,
        regularization=float(ours.fitted["penalty"][0]),
        num_threads=THREADS,
        random_state=0,
    )


def top_for_everyone(name: str, ours: Any, peer: Any, train: Any, top: tuple) -> Iterator[Figure]:
    """implicit is handed our factors, and never has to fold anyone in. We are timed both ways."""
    rows = least_squares.Rows.of(with_values(train, train.data * ours.alpha))
    items = ours.fitted["items"]
    people = least_squares.fold_in(rows, items)
    peer.user_factors, peer.item_factors = people, items
    jobs = {
        "from stored factors": partial(least_squares.best_for, rows, items, K, people),
        "folding each history in": partial(ours.recommend, train, K),
    }
    everyone, answers = np.arange(train.shape[0]), []

    def peer_seconds(blas_threads: int, who: np.ndarray = everyone[: 5 * PEER_BATCH]) -> float:
        with threadpool_limits(blas_threads, "blas"):
            return median_seconds(lambda: answers.append(peer_top(peer, train, who)[1]), RUNS, 0)

    # Its product runs on the BLAS's threads and its selection on its own: take the better setting.
    theirs = peer_seconds(min({1, THREADS}, key=peer_seconds), everyone)
    for how, job in jobs.items():
        if not np.allclose(job().scores, answers[-1], rtol=1e-3, atol=1e-5):
            raise RuntimeError("als and implicit disagree, so their times mean nothing.")
        yield speed(f"Top {K} for everyone, {how}, {name}", median_seconds(job), theirs, top)


def peer_top(peer: Any, train: Any, people: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    batches = np.split(people, range(PEER_BATCH, len(people), PEER_BATCH))
    items, scores = zip(*(peer.recommend(batch, train[batch], K) for batch in batches), strict=True)
    return np.concatenate(items), np.concatenate(scores)


def speed(job: str, ours: float, theirs: float, targets: tuple) -> Figure:
    return Figure(job, ours, theirs, theirs / ours, *targets)
