"""The geometry of a question's line chart. Its axis comes from the means, as scales differ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# As drawn in teaching/evaluations.html.
LEFT, RIGHT, TOP, BOTTOM = 30, 254, 8, 68
TERMS_DRAWN = 12


class Trend(NamedTuple):
    # SVG paths.
    line: str
    dots: str
    department: str
    low: int
    high: int
    first: str
    last: str
    in_words: str


def trend_of(terms: Sequence[tuple[str, float, int, float | None]]) -> Trend | None:
    """Of each term's name, mean, responses and department's mean. One term makes no trend."""
    if len(terms) < 2:
        return None
    names, means, _responses, beside = zip(*terms[-TERMS_DRAWN:], strict=True)
    values = [value for value in (*means, *beside) if value is not None]
    low = math.floor(min(values))
    high = max(math.ceil(max(values)), low + 1)
    across, up = (RIGHT - LEFT) / (len(names) - 1), (BOTTOM - TOP) / (high - low)

    def points(series: Sequence[float | None]) -> list[str]:
        return [
            f"{LEFT + place * across:.0f} {BOTTOM - (value - low) * up:.1f}"
            for place, value in enumerate(series)
            if value is not None
        ]

    own, theirs = points(means), points(beside)
    return Trend(
        line="M" + "L".join(own),
        dots="".join(f"M{point}h0" for point in own),
        department="M" + "L".join(theirs) if theirs else "",
        low=low,
        high=high,
        first=names[0],
        last=names[-1],
        in_words="; ".join(f"{name}: {mean:.2f}" for name, mean in zip(names, means, strict=True)),
    )
