"""The pages of a tag that 20,000 communities carry, against those of one that 100 carry."""

import tempfile
from functools import partial
from pathlib import Path

from .serving import _get, server
from .sites import Site, write_rows
from .timing import Figure, medians_in_turn, seconds

COMMON, RARE = 20_000, 100
PAGES = {
    "A tag's page": "/tags/tag/?name={}",
    "Tags that start with a word": "/tags/?q={}",
    "A grid filtered by a tag": "/c/c1/?tag={}",
    "Communities filtered by a tag": "/communities/?tag={}",
}


def run() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        site, path = Site(Path(folder, "site")), Path(folder, "tags.csv")
        site.command("migrate")
        rows = (
            (f"p{item % 1000}", f"c{item}", tag)
            for item in range(COMMON)
            for tag in ("common", "rare" if item < RARE else f"other {item % 500}")
        )
        write_rows(path, [("user", "item", "tag")], rows)
        took = seconds(partial(site.command, "import_file", "tags", path))
        figures = [Figure(f"import_file tags, {2 * COMMON:,} rows on {COMMON:,} new items", took)]
        with server(site) as connection:
            for job, page in PAGES.items():
                common, rare = medians_in_turn(
                    partial(_get, connection, page.format(tag), {}) for tag in ("common", "rare")
                )
                figures.append(Figure(job, common, rare, common / rare, at_most=True))
    return figures
