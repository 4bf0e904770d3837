"""SimRank against networkx at equal tolerance, a large click graph, and what pruning costs."""

import csv
import resource
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from scipy import sparse

from recommender.algorithms import similar_queries, simrank

from .timing import Figure, median_seconds, seconds

TOLERANCE, TOP, LARGE = 1e-4, 5, 200_000


def run(data: Path | None) -> list[Figure]:
    figures = [compare("generated", click_graph(1000), must=50, aim=100)]
    figures += pruning("5,000 generated queries", click_graph(5000))
    if data is not None:
        real = read_clicks(data / "search-clicks/clicks.csv")
        figures += [
            compare("search-clicks", real, must=50, aim=100),
            *pruning("search-clicks", real),
        ]
    with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
        taken, peak = fresh.submit(large).result()
    return [
        *figures,
        Figure(f"SimRank++, {LARGE:,} queries", taken),
        Figure(f"SimRank++, {LARGE:,} queries, memory", peak, must=2000, unit="MB", at_most=True),
    ]


def click_graph(queries: int, seed: int = 0) -> Any:
    """Most clicks stay within a topic, and the rest go to popular items, which join the topics."""
    chance, items = np.random.default_rng(seed), 2 * queries
    rows = np.arange(queries).repeat(np.minimum(chance.zipf(1.8, queries) + 1, 100))
    in_topic = (rows // 25 * 50 + 50 * chance.random(len(rows)) ** 2).astype(int) % items
    popular = chance.permutation(items)[(items ** chance.random(len(rows))).astype(int) - 1]
    strays = chance.random(len(rows)) < 0.2
    clicks = np.ceil(chance.lognormal(np.where(strays, 0.5, 2), 1.5))
    graph = sparse.csr_array((clicks, (rows, np.where(strays, popular, in_topic))))
    return graph[:, np.unique(graph.indices)]


def read_clicks(path: Path) -> Any:
    with path.open(encoding="utf-8") as file:
        queries, items, clicks = zip(*list(csv.reader(file))[1:], strict=True)
    ends = [np.unique(names, return_inverse=True)[1] for names in (queries, items)]
    return sparse.csr_array((np.array(clicks, float), tuple(ends)))


def compare(name: str, clicks: Any, **targets: float) -> Figure:
    """networkx runs once, without turning its array into dictionaries. It also scores the items."""
    import networkx as nx
    from networkx.algorithms.similarity import _simrank_similarity_numpy

    graph = nx.bipartite.from_biadjacency_matrix(clicks.sign())
    start = perf_counter()
    expected = _simrank_similarity_numpy(graph, importance_factor=0.8, tolerance=TOLERANCE)
    theirs, count = perf_counter() - start, clicks.shape[0]
    job = partial(simrank, clicks, tolerance=TOLERANCE)
    if np.abs(job() - expected[:count, :count]).max() > 10 * TOLERANCE:
        raise RuntimeError("simrank and networkx disagree, so their times mean nothing.")
    ours = median_seconds(job)
    return Figure(f"SimRank, {name}", ours, theirs, theirs / ours, **targets)


def pruning(name: str, clicks: Any) -> Iterator[Figure]:
    """Of the exact top five, how many the pruned five match in exact score, ties included."""
    weights = clicks.sqrt()
    exact = simrank(weights, weighted=True, evidence=True, rounds=7, tolerance=0)
    np.fill_diagonal(exact, 0)
    best, found = np.sort(exact)[:, -TOP:], similar_queries(weights, TOP, exact_up_to=0)
    some = found.items >= 0
    worth = np.take_along_axis(exact, found.items, 1) * some
    kept = (some & (worth >= best[:, :1] * (1 - 1e-5))).sum() / (best > 0).sum()
    yield Figure(f"Pruned, share of the top {TOP} kept, {name}", kept, unit="")
    yield Figure(f"Pruned, share of their score kept, {name}", worth.sum() / best.sum(), unit="")
    error = np.abs(worth - found.scores)[some].max()
    yield Figure(f"Pruned, largest error in a score, {name}", error, unit="")


def large() -> tuple[float, float]:
    similar_queries(click_graph(100), exact_up_to=0)  # so that compiling is not timed
    taken = seconds(partial(similar_queries, click_graph(LARGE).sqrt()))
    return taken, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
