"""Every page and endpoint, by CPU time: the slowest, and those that grow most with the data."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from .related_items import in_new_process
from .sites import Site
from .timing import Figure

SHOWN = 10
# By request: its seconds, and the floor's.
Times = dict[str, tuple[float, float]]


def run(sites: dict[str, tuple[Site, Site]]) -> list[Figure]:
    """By catalogue: a site, and one with a tenth of its data."""
    jobs = [(_crowded(site, name), name) for name, pair in sites.items() for site in pair]
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as pool:
        swept = list(pool.map(_sweep, *zip(*jobs, strict=True)))
    slow, grown = [], []
    for name, times, tenth in zip(sites, swept[::2], swept[1::2], strict=True):
        for request, (taken, floor) in times.items():
            job = request.replace("<catalogue>", name)
            slow.append(_figure(job, taken, floor))
            if request in tenth:
                grown.append(_figure(f"Ten times the data: {job}", taken, tenth[request][0]))
    middle = sorted(slow, key=lambda figure: figure.ratio or 0)[len(slow) // 2]
    median = middle._replace(job=f"The median of {len(slow):,} requests")
    return [median, *_worst(slow), *_worst(grown)]


def _figure(job: str, ours: float, peer: float) -> Figure:
    return Figure(job, 1000 * ours, 1000 * peer, ours / peer, unit="ms", at_most=True)


def _worst(figures: list[Figure]) -> list[Figure]:
    """Each route once, with the asker for whom it is worst."""
    routes: dict[str, Figure] = {}
    for figure in sorted(figures, key=lambda figure: figure.ratio or 0, reverse=True):
        routes.setdefault(figure.job.rpartition(", ")[0], figure)
    return list(routes.values())[:SHOWN]


def _crowded(site: Site, catalogue: str) -> Site:
    """A copy, which gets its name once it is whole."""
    folder = Path(f"{site.folder}-crowded")
    if not folder.exists():
        copy = Site(Path(f"{folder}.part"))
        shutil.rmtree(copy.folder, ignore_errors=True)
        shutil.copytree(site.folder, copy.folder)
        copy.command("migrate")
        in_new_process(_crowd, copy, catalogue)
        copy.command("rebuild", "--catalogue", catalogue, "--part", "tags")
        copy.folder.rename(folder)
    return Site(folder)


def _crowd(site: Site, catalogue: str) -> None:
    site.set_up_here()
    from .crowding import crowd

    crowd(catalogue)


def _sweep(site: Site, catalogue: str) -> Times:
    site.set_up_here()
    from .sweeping import sweep

    return sweep(catalogue)
