"""A step in the explorer on as many items as RecEx had, against a community's page."""

import statistics
from pathlib import Path

import numpy as np

from .generate import Size, memberships
from .related_items import in_new_process
from .serving import BLOCK, ROUNDS, Case, Visit, Visitor, as_a_member, server
from .sites import Site, generated_site, write_rows
from .timing import Figure

SIZE = Size(20_000, 12_726, 200_000)
LINKS_EACH = 8
PAGE = Case("Community page", "/c/{item}/", signed_in=True)
STEPS = {
    "A step: expanding from one item": "like={item}",
    "A step: more like two, less like one": "like={item}&like={second}&unlike={third}",
    "A step: in one category": "like={item}&category=Topic+3",
}


def run(folder: Path) -> list[Figure]:
    site = Site(folder) if folder.exists() else linked_site(folder)
    headers, values = in_new_process(as_a_member, site)
    values = dict.fromkeys(["item", "second", "third"], values["item"])
    figures = []
    with server(site) as connection:
        reader = Visitor(Visit(headers, values), connection)
        explorer = Visitor(Visit(headers | {"HX-Target": "step"}, values), connection)
        for job, query in STEPS.items():
            step = Case(job, f"/explore/communities/?{query}", signed_in=True)
            pairs = [(explorer.time(step), reader.time(PAGE)) for _ in range(ROUNDS * BLOCK)]
            ours, page = map(statistics.median, zip(*pairs, strict=True))
            figures.append(Figure(job, ours, page, ours / page, 1, None, "ms", True))
    return figures


def linked_site(folder: Path) -> Site:
    """Links join items that one generated person holds, so they follow the topics."""
    site = generated_site(folder, SIZE, "--part", "related")
    people, items = memberships(SIZE._replace(joins=2 * SIZE.joins)).nonzero()
    pairs = np.flatnonzero(people[1:] == people[:-1])
    chosen = np.random.default_rng(0).choice(pairs, LINKS_EACH * SIZE.items, replace=False)
    links = sorted({(f"c{items[at]}", f"c{items[at + 1]}") for at in chosen})
    write_rows(folder / "links.csv", [("source", "target")], links)
    site.command("import_file", "links", folder / "links.csv")
    site.command("rebuild", "--part", "links")
    return site
