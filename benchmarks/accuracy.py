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

from .generate import transcripts
from .sites import Site
from .timing import Figure, seconds

K = 10
PAIR = ["user", "item"]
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
    with tempfile.TemporaryDirectory() as folder:
        figures = [*_grades("generated", transcripts(), Site(Path(folder, "generated")))]
        if data is None:
            return figures
        for name, case in CASES.items():
            figures += _measure(name, case, data, Site(Path(folder, name)))
        figures += _links(data / "wikispeedia", Site(Path(folder, "wikispeedia")))
        return [*figures, *_real_grades(data, Site(Path(folder, "transcripts")))]


def _links(data: Path, site: Site) -> Iterator[Figure]:
    """The site sees only the links. The share is over the articles that have a category."""
    options, categories = ("--catalogue", "articles"), defaultdict(set)
    for row in read_rows(data / "categories.csv"):
        categories[row["item"]].add(row["category"])
    site.command("migrate")
    site.command("import_file", "links", data / "links.csv", *options)
    yield Figure("First build, wikispeedia", seconds(lambda: site.command("rebuild", *options)))
    for measure, must, aim in ("links", None, None), ("svd", 0.45, 0.52):
        printed = site.command("related", "--measure", measure, "--limit", str(K), *options)
        hits: dict[str, int] = defaultdict(int)
        for row in csv.DictReader(printed.splitlines()):
            if own := categories[row["item"]]:
                hits[row["item"]] += bool(own & categories[row["related"]])
        name = f"Share of the top {K} in the same category, {measure}, wikispeedia"
        yield Figure(name, statistics.fmean(hits.values()) / K, must=must, aim=aim, unit="")


def _real_grades(data: Path, site: Site) -> Iterator[Figure]:
    rows = read_rows(data / "transcripts/grades.csv")
    named = [{**row, "user": row["student"], "item": row["class"]} for row in rows]
    return _grades("transcripts", named, site, must=0.535, aim=0.52)


def _grades(
    name: str, rows: Rows, site: Site, must: float | None = None, aim: float | None = None
) -> Iterator[Figure]:
    train, test = split(rows)
    test = [{**r, "value": r["grade_points"]} for r in test if r["grade_points"] not in ("", "NA")]
    site.command("migrate")
    columns = ["user", "code", "term", "instructor", "grade", "grade_points"]
    file = written(site.folder / "train.csv", [{**r, "code": r["item"]} for r in train], columns)
    site.command("import_file", "transcripts", file)
    yield Figure(f"First build, {name}", seconds(lambda: site.command("rebuild")))

    asked = written(site.folder / "test.csv", test, PAIR)
    answers = [*csv.DictReader(site.command("predict", asked, "--grades", "--range").splitlines())]
    error = _rmse(answers, test)
    yield Figure(f"RMSE of grades, {name}", error, must=must, aim=aim, unit="", at_most=True)
    ranges = [
        (float(answer["low"]), float(row["value"]), float(answer["high"]))
        for answer, row in zip(answers, test, strict=True)
    ]
    # The site rounds to letters, which are a third of a point apart.
    in_letters = [tuple(round(3 * points) / 3 for points in each) for each in ranges]
    for kind, found in (("points", ranges), ("letters", in_letters)):
        held = statistics.fmean(low <= grade <= high for low, grade, high in found)
        yield Figure(f"Share of grades in their range of {kind}, {name}", held, unit="")
    width = statistics.fmean(high - low for low, _grade, high in in_letters)
    yield Figure(f"Mean width of a range of letters, in points, {name}", width, unit="")


def _measure(name: str, case: Case, data: Path, site: Site) -> Iterator[Figure]:
    rated, options = case.kind == "ratings", ("--catalogue", case.catalogue)
    site.command("migrate")
    known, test = split(read_rows(data / case.path))
    train = written(site.folder / "train.csv", known, [*PAIR, "value"] if rated else PAIR)
    site.command("import_file", case.kind, train, *options)
    yield Figure(f"First build, {name}", seconds(lambda: site.command("rebuild", *options)))

    printed = io.StringIO()
    command = (
        ("predict", written(site.folder / "test.csv", test, PAIR)) if rated else ("recommend",)
    )
    took = seconds(lambda: printed.write(site.command(*command, *options)))
    answers = list(csv.DictReader(printed.getvalue().splitlines()))
    yield Figure(f"{command[0]}, {len(answers):,} rows, {name}", took)
    metric, value = ("RMSE", _rmse(answers, test)) if rated else (f"nDCG@{K}", _ndcg(answers, test))
    yield Figure(f"{metric}, {name}", value, must=case.must, aim=case.aim, unit="", at_most=rated)


def read_rows(path: Path) -> Rows:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def split(rows: Rows) -> tuple[Rows, Rows]:
    parts: tuple[Rows, Rows] = [], []
    for row in rows:
        parts[zlib.crc32(f"{row['user']},{row['item']}".encode()) % 5 == 0].append(row)
    return parts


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


def written(path: Path, rows: Rows, columns: list[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path
