"""Accuracy on real files with every default, through `import_file`, `rebuild` and the commands.

A fifth of the rows is held out by a hash of user and item. The site never sees those.
"""

import csv
import io
import math
import statistics
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .sites import Site
from .timing import Figure, seconds

K = 10
Rows = list[dict[str, str]]


class Case(NamedTuple):
    path: str
    kind: str
    catalogue: str
    must: float
    aim: float


CASES = {
    "meetup": Case("meetup/memberships.csv", "memberships", "communities", 0.297, 0.33),
    "lastfm": Case("lastfm/listens.csv", "interactions", "artists", 0.258, 0.28),
    "insteval": Case("insteval/ratings.csv", "ratings", "lecturers", 1.185, 1.175),
}


def run(data: Path | None) -> list[Figure]:
    if data is None:
        return []
    with tempfile.TemporaryDirectory() as folder:
        return [
            figure
            for name, case in CASES.items()
            for figure in _measure(name, case, data, Site(Path(folder, name)))
        ]


def _measure(name: str, case: Case, data: Path, site: Site) -> Iterator[Figure]:
    rated, options = case.kind == "ratings", ("--catalogue", case.catalogue)
    site.command("migrate")
    parts: dict[bool, Rows] = {False: [], True: []}
    with (data / case.path).open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            parts[zlib.crc32(f"{row['user']},{row['item']}".encode()) % 5 == 0].append(row)
    train = _written(site.folder / "train.csv", parts[False], ["value"] if rated else [])
    site.command("import_file", case.kind, train, *options)
    yield Figure(f"First build, {name}", seconds(lambda: site.command("rebuild", *options)))

    test, printed = parts[True], io.StringIO()
    command = ("predict", _written(site.folder / "test.csv", test, [])) if rated else ("recommend",)
    took = seconds(lambda: printed.write(site.command(*command, *options)))
    answers = list(csv.DictReader(printed.getvalue().splitlines()))
    yield Figure(f"{command[0]}, {len(answers):,} rows, {name}", took)
    metric, value = ("RMSE", _rmse(answers, test)) if rated else (f"nDCG@{K}", _ndcg(answers, test))
    yield Figure(f"{metric}, {name}", value, must=case.must, aim=case.aim, unit="", at_most=rated)


def _rmse(answers: Rows, test: Rows) -> float:
    pairs = zip(answers, test, strict=True)
    errors = (float(answer["prediction"]) - float(row["value"]) for answer, row in pairs)
    return math.sqrt(statistics.fmean(error**2 for error in errors))


def _ndcg(answers: Rows, test: Rows) -> float:
    """Binary, over the people who have rows on both sides. Written apart from the product's own."""
    wanted, gains = defaultdict(set), defaultdict(float)
    for row in test:
        wanted[row["user"]].add(row["item"])
    for row in answers:
        if row["user"] in wanted:
            hit = row["item"] in wanted[row["user"]]
            gains[row["user"]] += hit / math.log2(1 + int(row["rank"]))
    return statistics.fmean(
        gain / sum(1 / math.log2(2 + rank) for rank in range(min(K, len(wanted[user]))))
        for user, gain in gains.items()
    )


def _written(path: Path, rows: Rows, more: list[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["user", "item", *more], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path
