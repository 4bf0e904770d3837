"""`ease` against LensKit's, on the same matrix and threads."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from recommender.algorithms import MODELS

from .generate import Size, memberships
from .related_items import REAL_FILES, THREADS, read_matrix
from .timing import Figure, median_seconds

ITEMS, REGULARISATION, RUNS = 8000, 200.0, 3


def run(data: Path | None) -> list[Figure]:
    fit_both(memberships(Size(5000, 1500, 20_000)))  # so that neither side is timed cold
    figures = list(compare("medium", memberships("medium"), must=1.5, aim=2.5))
    if data is not None:
        figures += compare("lastfm", read_matrix(data / REAL_FILES["lastfm"]))
    return figures


def compare(name: str, matrix: Any, **targets: float) -> Iterator[Figure]:
    """Both get the largest items only. LensKit's time leaves out loading them into its dataset."""
    ours, theirs = fit_both(matrix[:, np.argsort(matrix.sum(axis=0))[-ITEMS:]], RUNS)
    yield Figure(f"EASE fit, {ITEMS:,} items of {name}", ours, theirs, theirs / ours, **targets)


def fit_both(matrix: Any, runs: int = 1) -> list[float]:
    import pandas as pd
    import torch
    from lenskit.data import from_interactions_df
    from lenskit.knn import EASEScorer
    from lenskit.parallel import ensure_parallel_init
    from threadpoolctl import threadpool_limits

    people, items = matrix.nonzero()
    dataset = from_interactions_df(pd.DataFrame({"user_id": people, "item_id": items}))
    ours, peer = MODELS["ease"](REGULARISATION), EASEScorer(regularization=REGULARISATION)
    ensure_parallel_init()  # which would otherwise choose its own numbers of threads later
    torch.set_num_threads(THREADS)
    with threadpool_limits(THREADS):
        jobs = partial(ours.fit, matrix), partial(peer.train, dataset)
        times = [median_seconds(job, runs, warm_up=0) for job in jobs]
    require_same_weights(ours, peer)
    return times


def require_same_weights(ours: Any, peer: Any) -> None:
    """Each weight that we keep is LensKit's, and none that we prune is larger than a kept one."""
    ids = peer.items.ids()
    histories = np.zeros((len(ids[::20]), ours.item_count), np.float32)
    histories[np.arange(len(histories)), ids[::20]] = 1
    kept, theirs = ours.score(histories)[:, ids], peer.weights[::20]
    cut = np.sort(np.abs(theirs), axis=1)[:, [-ours.neighbours]]
    if (np.abs(kept - theirs) > np.where(kept == 0, cut, 0) + 1e-5).any():
        raise RuntimeError("ease and LensKit disagree, so their times mean nothing.")
