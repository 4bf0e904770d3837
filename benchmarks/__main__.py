"""Every benchmark, beside its peer. Exits with 1 if a Must is missed."""

import argparse
import sys
import tempfile
from functools import cache
from pathlib import Path

from . import (
    accuracy,
    courses,
    ease,
    everything,
    exploring,
    factorisation,
    importing,
    ratings,
    rebuilding,
    related_items,
    scaling,
    serving,
    simrank,
    spam,
    tag_pages,
    tags,
    third_parties,
    typos,
)
from .generate import SIZES, Size
from .sites import Site, generated_site
from .timing import print_table


def main() -> int:
    @cache
    def site(size: str) -> Site:
        folder = Path(options.sites or scratch, size)
        tenth = Size(*(count // 10 for count in SIZES["medium"]))
        if folder.exists():
            return Site(folder)
        # The large site's first personal build is itself measured.
        parts = ["--part", "related"] if size == "large" else []
        return generated_site(folder, SIZES.get(size, tenth), *parts)

    benchmarks = {
        "related_items": lambda: related_items.run(options.data),
        "ratings": lambda: ratings.run(options.data),
        "factorisation": lambda: factorisation.run(options.data),
        "ease": lambda: ease.run(options.data),
        "simrank": lambda: simrank.run(options.data),
        "accuracy": lambda: accuracy.run(options.data),
        "spam": lambda: spam.run(options.data),
        "importing": lambda: importing.run(site("medium")),
        "rebuilding": lambda: rebuilding.run(site("medium"), site("large")),
        "scaling": lambda: scaling.run({size: site(size) for size in ("small", *SIZES)}),
        "serving": lambda: serving.run(site("medium"), site("small")),
        "everything": lambda: everything.run(
            {
                "communities": (site("medium"), site("small")),
                "courses": courses.universities(Path(options.sites or scratch)),
            }
        ),
        "typos": lambda: typos.run(options.data),
        "third_parties": lambda: third_parties.run(Path(options.sites or scratch, "shop")),
        "tags": lambda: tags.run(options.data),
        "tag_pages": tag_pages.run,
        "exploring": lambda: exploring.run(Path(options.sites or scratch, "linked")),
        "courses": lambda: courses.run(Path(options.sites or scratch), options.data),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=benchmarks)
    parser.add_argument("--data", type=Path, help="a folder of real files: see docs/figures.md")
    parser.add_argument("--sites", type=Path, help="keep the generated sites here, and reuse them")
    options = parser.parse_args()

    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only or benchmarks:
            figures = benchmarks[name]()
            print(f"\n{name}\n")
            print_table(figures)
            sys.stdout.flush()
            missed |= not all(figure.meets(figure.must) for figure in figures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
