"""Tag suggestion and prediction on the Last.fm files, through the commands and the endpoints."""

import csv
import statistics
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from .accuracy import PAIR, Rows, read_rows, split, written
from .related_items import in_new_process
from .serving import Case, Visit, against_floor
from .sites import Site
from .timing import Figure, seconds

K = 5
OPTIONS = "--catalogue", "artists"
ITEM_TAGS = "/api/v1/catalogues/artists/item-tags/"
CASES = [
    Case("Suggested tags over the API", ITEM_TAGS + "suggested/?user={user}&item={item}", True),
    Case(
        "The same, one letter typed", ITEM_TAGS + "suggested/?user={user}&item={item}&typed=s", True
    ),
    Case("Predicted tags over the API", ITEM_TAGS + "predicted/?item={item}", True),
]
Pair = tuple[str, str]


def run(data: Path | None) -> list[Figure]:
    if data is None:
        return []
    folder = data / "lastfm"
    train, test = split(read_rows(folder / "tags.csv"))
    with tempfile.TemporaryDirectory() as scratch:
        site = _site_with(Path(scratch, "suggesting"), train)
        figures = [*_suggestion(site, train, test, "tags alone")]
        site.command("import_file", "items", folder / "artists.csv", *OPTIONS)
        site.command("import_file", "interactions", folder / "listens.csv", *OPTIONS)
        figures += _suggestion(site, train, test, "with titles and listens")
        figures += against_floor(CASES, _with_a_key, site)
        return [*figures, *_prediction(Path(scratch, "predicting"), train + test)]


def _site_with(folder: Path, taggings: Rows) -> Site:
    site = Site(folder)
    site.command("migrate")
    file = written(folder / "train.csv", taggings, [*PAIR, "tag", "time"])
    site.command("import_file", "tags", file, *OPTIONS)
    return site


def _suggestion(site: Site, train: Rows, test: Rows, name: str) -> Iterator[Figure]:
    """The peer is the item's commonest tags."""
    yield Figure(
        f"Build, {name}", seconds(lambda: site.command("rebuild", "--part", "tags", *OPTIONS))
    )
    wanted, commonest = defaultdict(set), defaultdict(Counter[str])
    for row in test:
        wanted[row["user"], row["item"]].add(row["tag"])
    for row in train:
        commonest[row["item"]][row["tag"]] += 1
    pairs = [dict(zip(PAIR, pair, strict=True)) for pair in wanted]
    file, printed = written(site.folder / "test.csv", pairs, PAIR), []
    took = seconds(lambda: printed.append(site.command("suggest_tags", file, *OPTIONS)))
    yield Figure(f"suggest_tags, {len(pairs):,} rows, {name}", took)
    ours = defaultdict(list)
    for row in csv.DictReader(printed[0].splitlines()):
        ours[row["user"], row["item"]].append(row["tag"])
    peer = {pair: [tag for tag, _n in commonest[pair[1]].most_common(K)] for pair in wanted}
    yield Figure(f"F1@{K}, {name}", _f1(ours, wanted), _f1(peer, wanted), None, 0.42, 0.46, "")


def _f1(given: Mapping[Pair, Sequence[str]], wanted: Mapping[Pair, set[str]]) -> float:
    hits = {pair: len(tags.intersection(given[pair])) for pair, tags in wanted.items()}
    precision = statistics.fmean(hits.values()) / K
    recall = statistics.fmean(hits[pair] / len(tags) for pair, tags in wanted.items())
    return statistics.harmonic_mean([precision, recall])


def _prediction(folder: Path, rows: Rows) -> Iterator[Figure]:
    """A fifth of the well-tagged items keep one post each. Did others use what is predicted?

    The peer is the catalogue's commonest tags that the item lacks, as many as were predicted.
    """
    people, wanted, kept = defaultdict(set), defaultdict(set), defaultdict(set)
    for row in rows:
        people[row["item"]].add(row["user"])
    asked = (item for item in people if zlib.crc32(item.encode()) % 5 == 0)
    keeper = {item: min(people[item]) for item in asked if len(people[item]) >= 10}
    train = []
    for row in rows:
        stays = keeper.get(row["item"], row["user"]) == row["user"]
        (kept if stays else wanted)[row["item"]].add(row["tag"])
        train += [row] * stays
    site = _site_with(folder, train)
    site.command("rebuild", "--part", "tags", *OPTIONS)
    ours = in_new_process(_predicted, site, list(keeper))
    commonest = Counter(tag for tags in kept.values() for tag in tags).most_common(100)
    peer = {
        item: [tag for tag, _n in commonest if tag not in kept[item]][: len(tags)]
        for item, tags in ours.items()
    }
    shares = (
        statistics.fmean(tag in wanted[item] for item, tags in given.items() for tag in tags)
        for given in (ours, peer)
    )
    yield Figure("Share of predicted tags that others used", *shares, unit="")
    yield Figure("Predicted tags per item", statistics.fmean(map(len, ours.values())), unit="")


def _predicted(site: Site, keys: list[str]) -> dict[str, list[str]]:
    site.set_up_here()
    from recommender.models import Item, domain_of
    from recommender.tags.predicting import predicted

    items = Item.objects.filter(key__in=keys).values_list("key", "pk")
    return {key: [tag.name for tag in predicted(domain_of("artists"), pk, K)] for key, pk in items}


def _with_a_key(site: Site) -> Visit:
    """People and items are drawn as often as they tag and are tagged."""
    key = site.command("api_key", "benchmark", *OPTIONS).strip()
    site.set_up_here()
    from recommender.models import Catalogue, Tagging

    Catalogue.objects.update(requests_per_minute=10**7)
    users, items = zip(*Tagging.objects.values_list("person__key", "item__key"), strict=True)
    return Visit({"Authorization": f"Api-Key {key}"}, {"user": users, "item": items})
