"""`related_items` against similaripy's cosine, on the same matrices and threads.

Run it as `python -m benchmarks.related_items [--data DIR]`.
"""

import argparse
import csv
import os
import resource
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from recommender.algorithms import STORED_MEASURES, Memberships, related_items

from .generate import Size, memberships
from .timing import Figure, median_seconds, print_table, seconds

Targets = dict[tuple[str, ...], tuple[float, ...]]  # measures: (must, aim)

K = 50
THREADS = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
FEW_DENSE = Size(people=100_000, items=300, joins=3_000_000)
MANY_TINY = Size(people=1_000_000, items=1_000_000, joins=3_000_000)
ONE, SIX = ("l2",), STORED_MEASURES
JOBS = {ONE: f"Top {K} by l2", SIX: "All six against cosine alone"}
TARGETS: Targets = {ONE: (3.5, 6), SIX: (2, 3)}
NO_TARGETS: Targets = {ONE: (), SIX: ()}
REAL_FILES = {"meetup": "meetup/memberships.csv", "lastfm": "lastfm/listens.csv"}


def run(data: Path | None) -> list[Figure]:
    medium, large = memberships("medium"), memberships("large")
    figures = [
        *speed("medium", medium, TARGETS),
        *speed("large", large, TARGETS),
        *speed("few dense items", memberships(FEW_DENSE), NO_TARGETS),
        *speed("a million tiny items", memberships(MANY_TINY), {ONE: ()}),  # six would fill 3.6 GB
    ]
    if data is not None:
        for name, path in REAL_FILES.items():
            figures += speed(name, read_matrix(data / path), NO_TARGETS)
    return [*figures, *single_rows(medium), *memory(large), compile_time()]


def ours(matrix: Any, measures: tuple[str, ...] = SIX) -> Any:
    return related_items(matrix, measures, K, threads=THREADS)


def peer(matrix: Any) -> Any:
    """One more than K, because similaripy counts an item among its own neighbours."""
    import similaripy

    return similaripy.cosine(matrix.T, k=K + 1, verbose=False, num_threads=THREADS)


def speed(name: str, matrix: Any, targets: Targets) -> Iterator[Figure]:
    """Each side's runs follow its own warm-up, not the other side's runs.

    A virtual machine hands idle memory back to its host, and whoever touches it next pays. In turn,
    the peer would inherit the pages that we had just paid for.
    """
    cosines = peer(matrix)
    theirs = median_seconds(partial(peer, matrix))
    for measures, bounds in targets.items():
        require_same_scores(ours(matrix, measures)["l2"].scores, cosines)
        time = median_seconds(partial(ours, matrix, measures))
        yield Figure(f"{JOBS[measures]}, {name}", time, theirs, theirs / time, *bounds)


def require_same_scores(scores: np.ndarray, cosines: Any) -> None:
    """Rank by rank, for every item. The items themselves may differ, where scores tie."""
    rows = cosines.tocsr()
    table = np.zeros((len(scores), K + 1), np.float32)
    table[np.arange(K + 1) < np.diff(rows.indptr)[:, None]] = rows.data
    without_itself = np.sort(table)[:, -2::-1]
    if not np.allclose(scores.clip(min=0), without_itself, rtol=1e-4, atol=0):
        raise RuntimeError("related_items and similaripy disagree, so their times mean nothing.")


def single_rows(matrix: Any) -> Iterator[Figure]:
    stored = Memberships.from_arrays(Memberships.from_matrix(matrix).arrays())
    by_size = np.argsort(matrix.sum(axis=0))
    for name, item in {"median": by_size[len(by_size) // 2], "largest": by_size[-1]}.items():
        for measure in ("l2", "weighted"):
            row = partial(stored.related_to, item, measure=measure, min_overlap=2)
            job = f"One whole {measure} row, {name} item of medium"
            yield Figure(job, 1000 * median_seconds(row, runs=51), unit="ms")


def memory(matrix: Any) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "matrix.npz")
        sparse.save_npz(path, matrix, compressed=False)
        before, after = in_new_process(peaks, ours, path)
        peer_before, peer_after = in_new_process(peaks, peer, path)
    job = "Peak memory of the whole process, all six, large"
    return [
        Figure(job, after, peer_after, must=800, aim=500, unit="MB", at_most=True),
        Figure("Of which the call adds", after - before, peer_after - peer_before, unit="MB"),
    ]


def peaks(job: Callable[[Any], object], path: Path) -> tuple[float, float]:
    """With the libraries and the matrix loaded, and then after the job."""
    matrix = sparse.load_npz(path)
    job(sparse.eye_array(K + 1, format="csr"))
    before = peak_megabytes()
    job(matrix)
    return before, peak_megabytes()


def peak_megabytes() -> float:
    if sys.platform == "linux":  # where ru_maxrss starts from the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def compile_time() -> Figure:
    with tempfile.TemporaryDirectory() as empty_cache:
        return Figure("First call ever, which compiles", in_new_process(first_call, empty_cache))


def first_call(cache: str) -> float:
    os.environ["NUMBA_CACHE_DIR"] = cache
    return seconds(lambda: ours(sparse.eye_array(3)))


def in_new_process(job: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def read_matrix(path: Path) -> sparse.csr_array:
    with path.open(newline="", encoding="utf-8") as file:
        pairs = np.array(sorted({(row["user"], row["item"]) for row in csv.DictReader(file)}))
    people, items = (np.unique(keys, return_inverse=True)[1].astype(np.int32) for keys in pairs.T)
    return sparse.csr_array((np.ones(len(pairs), np.float32), (people, items)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help=f"holds {' and '.join(REAL_FILES.values())}")
    print_table(run(parser.parse_args().data))
