"""How often a real title that is typed with one generated mistake is among the first three results.

The peer is the same text without the mistake. Any item of that title counts.
"""

import csv
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from .related_items import in_new_process
from .sites import Site
from .timing import Figure

TRIES, TOP = 1000, 3
# Each file's catalogue, kind and column of titles.
FILES = {
    "meetup/groups.csv": ("communities", "communities", "title"),
    "uiuc/catalogue-2019-fall.csv": ("courses", "courses", "Name"),
    "lastfm/artists.csv": ("artists", "items", "title"),
}
# What is typed of a title's words.
TYPINGS: dict[str, Callable[[list[str]], list[str]]] = {
    "whole title": lambda words: words,
    "two longest words": lambda words: [w for w in words if w in sorted(words, key=len)[-2:]],
}


def run(data: Path | None, seed: int = 0) -> list[Figure]:
    if data is None:
        return []
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.command("migrate")
        for path, (catalogue, kind, _column) in FILES.items():
            site.command("import_file", kind, data / path, "--catalogue", catalogue)
        return in_new_process(_measure, site, data, seed)


def _measure(site: Site, data: Path, seed: int) -> list[Figure]:
    site.set_up_here()
    figures, chance = [], random.Random(seed)
    for path, (catalogue, _kind, column) in FILES.items():
        with (data / path).open(newline="", encoding="utf-8") as file:
            titles = sorted({row[column].strip() for row in csv.DictReader(file)})
        titles = chance.choices([title for title in titles if _places(title)], k=TRIES)
        for name, typing in TYPINGS.items():
            texts = [" ".join(typing(title.lower().split())) for title in titles]
            ours = _share(catalogue, titles, [mistyped(text, chance) for text in texts])
            job = f"In the top {TOP}, {path.partition('/')[0]}, {name}"
            figures.append(Figure(job, ours, _share(catalogue, titles, texts), unit=""))
    return figures


def _share(catalogue: str, titles: list[str], texts: list[str]) -> float:
    from recommender.models import ANONYMOUS, domain_of
    from recommender.search.items import find_items, item_titles
    from recommender.search.spelling import forgiving

    domain, hits = domain_of(catalogue), 0
    for title, text in zip(titles, texts, strict=True):
        found, _meant = forgiving(
            partial(find_items, domain, ANONYMOUS), [item_titles(domain)], text, TOP
        )
        hits += title.split() in (result.card[2].split() for result in found)
    return hits / len(titles)


def mistyped(text: str, chance: random.Random) -> str:
    """A letter dropped, added, changed or swapped, or a space added or dropped."""
    at, letter = chance.choice(_places(text) or [0]), chance.choice(ascii_lowercase)
    before, rest = text[:at], text[at:]
    mistakes = [
        before + rest[1:],
        before + letter + rest,
        before + letter + rest[1:],
        before + rest[1::-1] + rest[2:],
        f"{before} {rest}",
        "".join(text.rsplit(" ", 1)),
    ]
    return chance.choice([each for each in mistakes if each.split() != text.split()])


def _places(text: str) -> list[int]:
    """Where two Latin letters stand together."""
    return [at for at in range(len(text) - 1) if {*text[at : at + 2].lower()} <= {*ascii_lowercase}]
