"""The geometry of chart.html. Positions are shares of its width, so that text never shrinks."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from recommender.builds.personal import DEFAULT_METHOD

ROW_HEIGHT, AXIS_HEIGHT = 38, 16
# In percent of the width, so that a dot at either end is whole.
MARGIN = 2


class Figure(NamedTuple):
    method: str
    value: float
    interval: tuple[float, float] | None = None


class Mark(NamedTuple):
    figure: Figure
    is_default: bool
    y: int
    x: str
    interval: tuple[str, ...]


class Chart(NamedTuple):
    marks: list[Mark]
    # The ends of the axis. One that starts at zero gets bars, and any other gets dots.
    start: float
    end: float
    digits: int
    height: int
    unit: str = ""


def chart(figures: Iterable[Figure], *, from_zero: bool = True) -> Chart:
    """Errors differ by too little to see from zero, so their axis covers only their range."""
    figures = list(figures)
    numbers = [number for each in figures for number in (each.value, *(each.interval or ()))]
    least, most = min(numbers), max(numbers)
    spare = 0 if from_zero else (most - least) / 10 or 0.01
    start, end = 0 if from_zero else max(least - spare, 0), most + spare or 1

    def at(number: float) -> str:
        return f"{max(number - start, 0) / (end - start) * (100 - MARGIN):.2f}%"

    marks = [
        Mark(
            each,
            each.method == DEFAULT_METHOD,
            row * ROW_HEIGHT,
            at(each.value),
            tuple(map(at, each.interval or ())),
        )
        for row, each in enumerate(figures)
    ]
    return Chart(marks, start, end, 4 if end < 0.1 else 3, len(marks) * ROW_HEIGHT + AXIS_HEIGHT)


def percentages(shares: Iterable[Figure]) -> Chart:
    scaled = (
        Figure(name, 100 * value, interval and (100 * interval[0], 100 * interval[1]))
        for name, value, interval in shares
    )
    return chart(scaled)._replace(digits=1, unit="%")


class Trend(NamedTuple):
    """The geometry of trend.html, in a box of 100 by 100."""

    first: Figure
    last: Figure
    top: float
    line: str
    band: str


def trend(figures: Sequence[Figure]) -> Trend:
    """Each figure is named by its day, in ISO form. A single one is drawn as a level line."""
    drawn = figures if len(figures) > 1 else [*figures, *figures]
    days = [date.fromisoformat(each.method).toordinal() for each in drawn]
    span = days[-1] - days[0]
    across = [100 * (day - days[0]) / span for day in days] if span else [0, 100]
    lows, highs = zip(*(each.interval or (each.value, each.value) for each in drawn), strict=True)
    top = max(highs) * 1.1 or 1

    def points(values: Iterable[float]) -> list[str]:
        return [f"{x:.2f},{100 - 100 * y / top:.2f}" for x, y in zip(across, values, strict=True)]

    line, band = points(each.value for each in drawn), points(highs) + points(lows)[::-1]
    return Trend(figures[0], figures[-1], top, " ".join(line), " ".join(band))
