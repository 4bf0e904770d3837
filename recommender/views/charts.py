"""The geometry of chart.html. Positions are shares of its width, so that text never shrinks."""

from collections.abc import Iterable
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
