"""The whole `import_file memberships` command against a bare `executemany` of the same rows."""

import csv
import shutil
import sqlite3
import statistics
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from .sites import Site
from .timing import Figure, seconds

RUNS = 3


def run(source: Site) -> list[Figure]:
    path = source.folder / "memberships.csv"
    with path.open(newline="") as file:
        rows = [tuple(row) for row in csv.reader(file)][1:]
    times = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            site = Site(Path(folder, "site"))
            site.command("migrate")
            load = partial(site.command, "import_file", "memberships", path)
            first, again = seconds(load), seconds(load)
            exported: list[str] = []
            export = seconds(lambda: exported.append(site.command("export", "memberships")))  # noqa: B023
            if {tuple(line.split(",")[:2]) for line in exported[0].splitlines()[1:]} != set(rows):
                raise RuntimeError("The site does not hold the rows that were imported.")
            shutil.rmtree(site.folder)
            times.append((first, again, export, seconds(partial(bare, Path(folder, "bare"), rows))))
    first, again, export, peer = map(statistics.median, zip(*times, strict=True))
    return [
        Figure("import_file memberships, medium", first, peer, first / peer, 4, 2, at_most=True),
        Figure("The same file again", again),
        Figure("export memberships, medium", export),
    ]


def bare(path: Path, rows: list[tuple[str, ...]]) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE memberships (user TEXT, item TEXT, UNIQUE (user, item))")
        database.executemany("INSERT INTO memberships VALUES (?, ?)", rows)
