"""An experiment's results, arranged for a page and for a file."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from recommender.algorithms.shares import wilson
from recommender.algorithms.verdicts import chi_squared
from recommender.experiments.results import Arm, Cells, Results, Standing
from recommender.models import Experiment
from recommender.serving.query import GRID_SIZE
from recommender.serving.trials import ROW
from recommender.views.charts import Figure, percentages

SHADES = 5
CSV_HEADER = ("data", "table", "row", "column", "value")
VARIANT_NAMES = {
    "1": _("One row"),
    "2": _("Two rows"),
    "3": _("Three rows"),
    "small": _("Small cards"),
    "large": _("Large cards"),
    "picture": _("With pictures"),
    "none": _("Without pictures"),
}


class Square(NamedTuple):
    """A position in a heat map."""

    clicks: int
    rate: float | None
    shade: int


def for_page(found: Results, kind: str) -> dict[str, Any]:
    groups = [(_("Members"), found.members), (_("Non-members"), found.non_members)]
    rates = [
        Figure(str(name), cells.conversion, wilson(cells.joined, cells.joined + cells.not_joined))
        for name, cells in groups
        if cells.conversion is not None
    ]
    shared = {"results": found, "groups": groups, "conversion": rates and percentages(rates)}
    if kind != Experiment.Kind.INTERLEAVED:
        return shared | _layouts(found, kind)
    names = [arm.name for arm in found.arms]
    return shared | {
        "standings": [
            (_("Joins"), found.joins, _matrix(names, found.joins)),
            (_("All clicks"), found.clicks, _matrix(names, found.clicks)),
        ],
        "points": list(zip(found.arms, found.points, strict=True)),
    }


def _matrix(names: list[str], standing: Standing) -> list[tuple[str, list[Any]]]:
    """In the resulting order. A cell is the wins, the losses and whether that decided it."""
    order = [names.index(step.arm) for step in standing.order]
    won = {
        (pair.winner, {pair.a: pair.b, pair.b: pair.a}.get(pair.winner)) for pair in standing.pairs
    }

    def cell(a: int, b: int) -> tuple[int, int, bool] | None:
        decided = (names[a], names[b]) in won
        return None if a == b else (standing.wins[a][b], standing.wins[b][a], decided)

    return [(names[a], [cell(a, b) for b in order]) for a in order]


def _layouts(found: Results, kind: str) -> dict[str, Any]:
    """All the heat maps share one scale, so that they can be compared."""
    arms, is_position = found.arms, kind == Experiment.Kind.POSITION
    pages = [_first_page(arm, ROW * int(arm.name) if is_position else GRID_SIZE) for arm in arms]
    hottest = max(clicks / shown if shown else 0 for page in pages for clicks, shown in page) or 1

    def square(clicks: int, shown: int) -> Square:
        rate = clicks / shown if shown else None
        return Square(clicks, rate, ceil(SHADES * ((rate or 0) / hottest)))

    maps = [
        {
            "name": VARIANT_NAMES[arm.name],
            "arm": arm,
            "people": people,
            "rate": arm.clicks / arm.views if arm.views else None,
            "squares": [square(*counts) for counts in page],
            "test": chi_squared(*zip(*page, strict=True)),
        }
        for arm, page, people in zip(arms, pages, found.clickers, strict=True)
    ]
    return {"maps": maps, "between": found.layout_test, "is_position": is_position}


def _first_page(arm: Arm, cards: int) -> list[tuple[int, int]]:
    counts = [*zip(arm.clicks_at, arm.shown_at, strict=True), *[(0, 0)] * cards]
    return counts[:cards]


def for_file(found: Results, kind: str) -> list[tuple[Any, ...]]:
    """Every row says whether it is simulated, so that none loses that by being copied."""
    figures = (
        _of_methods(found) if kind == Experiment.Kind.INTERLEAVED else _of_layouts(found, kind)
    )
    label = "simulated" if found.simulated else "real"
    return [(label, *row) for row in (*_of_any(found), *figures)]


def _of_any(found: Results) -> Iterator[tuple[Any, ...]]:
    yield "totals", "all", "views", found.views
    yield "totals", "all", "people_who_clicked", found.people
    for name, cells in (("members", found.members), ("non_members", found.non_members)):
        for column in (*Cells._fields, "conversion"):
            yield "outcomes", name, column, getattr(cells, column)
    for arm in found.arms:
        yield "arms", arm.name, "clicks", arm.clicks
        yield "arms", arm.name, "joins", arm.joins


def _of_methods(found: Results) -> Iterator[tuple[Any, ...]]:
    for outcome, standing in (("joins", found.joins), ("clicks", found.clicks)):
        for pair in standing.pairs:
            yield f"{outcome}_wins", pair.a, pair.b, pair.wins_a
            yield f"{outcome}_wins", pair.b, pair.a, pair.wins_b
            yield f"{outcome}_e_value", pair.a, pair.b, pair.e_value
            yield f"{outcome}_winner", pair.a, pair.b, pair.winner
        for rank, step in enumerate(standing.order, 1):
            yield f"{outcome}_order", step.arm, "rank", rank
            yield f"{outcome}_order", step.arm, "beats_next", step.significant
    for arm, row in zip(found.arms, found.points, strict=True):
        for rival, points in zip(found.arms, row, strict=True):
            if rival is not arm:
                yield "points", arm.name, rival.name, points


def _of_layouts(found: Results, kind: str) -> Iterator[tuple[Any, ...]]:
    layouts = _layouts(found, kind)
    for arm, people in zip(found.arms, found.clickers, strict=True):
        yield "arms", arm.name, "views", arm.views
        yield "arms", arm.name, "people_who_clicked", people
        for position, counts in enumerate(zip(arm.clicks_at, arm.shown_at, strict=True), 1):
            yield "clicks_at", arm.name, position, counts[0]
            yield "shown_at", arm.name, position, counts[1]
    tests = {each["arm"].name: each["test"] for each in layouts["maps"]}
    for name, test in (tests | {"between_variants": layouts["between"]}).items():
        for column, value in (test._asdict() if test else {}).items():
            yield "chi_squared", name, column, value
