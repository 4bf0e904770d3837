"""Timing, and the table that every benchmark reports in."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    """One measurement, and the targets that it is held to.

    `must` and `aim` bound `ratio`, or `ours` when there is no ratio. They are floors, as for a
    speed-up, unless `at_most` makes them ceilings, as for memory or a multiple of a baseline.
    """

    job: str
    ours: float
    peer: float | None = None
    ratio: float | None = None
    must: float | None = None
    aim: float | None = None
    unit: str = "s"
    at_most: bool = False

    def meets(self, target: float | None) -> bool:
        if target is None:
            return True
        value = self.ours if self.ratio is None else self.ratio
        return value <= target if self.at_most else value >= target

    @property
    def verdict(self) -> str:
        if not self.meets(self.must):
            return "MISSED"
        if self.aim is not None and self.meets(self.aim):
            return "aim met"
        return "" if self.must is None else "must met"


def median_seconds(job: Callable[[], object], runs: int = 5, warm_up: int = 1) -> float:
    return medians_in_turn([job], runs, warm_up)[0]


def medians_in_turn(
    jobs: Iterable[Callable[[], object]], runs: int = 5, warm_up: int = 1
) -> list[float]:
    """Each job's median seconds. They take turns, so that a busy spell slows them all alike."""
    jobs = list(jobs)
    rounds = [[seconds(job) for job in jobs] for _ in range(warm_up + runs)]
    return [statistics.median(times) for times in zip(*rounds[warm_up:], strict=True)]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def print_table(figures: Iterable[Figure]) -> None:
    """As Markdown, ready for the docs."""
    rows = [("Job", "Ours", "Peer", "Ratio", "Must", "Aim", "Verdict"), *map(_cells, figures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    for row in rows:
        print("|", " | ".join(map(str.ljust, row, widths)), "|")


def _cells(figure: Figure) -> tuple[str, ...]:
    unit = f" {figure.unit}"
    sign, target_unit = "≤ " if figure.at_most else "≥ ", unit if figure.ratio is None else "×"
    return (
        figure.job,
        _amount(figure.ours, unit),
        _amount(figure.peer, unit),
        _amount(figure.ratio, "×"),
        _amount(figure.must, target_unit, sign),
        _amount(figure.aim, target_unit, sign),
        figure.verdict,
    )


def _amount(value: float | None, unit: str, sign: str = "") -> str:
    if value is None:
        return ""
    # A figure without a unit is an accuracy, where the fourth digit matters.
    digits = ",.0f" if value >= 100 else ".3g" if unit.strip() else ".4g"
    return f"{sign}{value:{digits}}{unit}"
