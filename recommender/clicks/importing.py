"""The `clicks` file, which every catalogue takes. Its queries count as cleared."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.clicks.graph import read_graph
from recommender.clicks.queries import normal
from recommender.importing.items import ITEM
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import ClickCount, Domain, Item, SearchQuery
from recommender.models.clicks import MAX_QUERY
from recommender.serving.attribution import today
from recommender.sql import Among

ROWS_PER_BATCH = 10_000
MAX_CLICKS = 10**12


def _check(table: Table, domain: Domain) -> None:
    rules: list[tuple[str, Any, str]] = [
        ("query", normal, _("the query has nothing visible in it. Remove the row")),
        (
            "clicks",
            lambda clicks: clicks <= MAX_CLICKS and clicks == int(clicks),
            _("clicks must be a whole number, up to a trillion"),
        ),
    ]
    for name, is_good, cause in rules:
        for row, value in enumerate(table.columns[name]):
            if not is_good(value):
                raise table.error(row, name, cause)


def _load(records: Records, writer: Writer) -> None:
    """Rows for one pair add up, such as those of “Wine” and “wine”. Their sum replaces the last."""
    keys = records.columns["item"].values
    items = dict(zip(keys, writer.items(keys).tolist(), strict=True))
    normals = {text: normal(text) for text in records.columns["query"].values}
    totals: Counter[tuple[str, int]] = Counter()
    columns = (records.values(name, slice(None)) for name in ("query", "item", "clicks"))
    for text, key, clicks in zip(*columns, strict=True):
        totals[normals[text], items[key]] += int(clicks)
    pairs = sorted(totals)
    for batch in writer.batches("clicks", len(pairs), ROWS_PER_BATCH):
        with writer.transaction():
            _write({pair: min(totals[pair], MAX_CLICKS) for pair in pairs[batch]}, writer)


def _write(totals: dict[tuple[str, int], int], writer: Writer) -> None:
    texts, catalogue = sorted({text for text, _item in totals}), writer.catalogue.pk
    queries = SearchQuery.objects.filter(catalogue=catalogue, text__in=Among(texts, text=True))
    missing = sorted(set(texts).difference(queries.values_list("text", flat=True)))
    fixed = {"catalogue_id": [catalogue] * len(missing), "pruned": [today()] * len(missing)}
    writer.insert(SearchQuery, {"text": missing, **fixed})
    ids = dict(queries.values_list("text", "pk"))
    counts = ClickCount.objects.filter(query__in=Among(list(ids.values())))
    stored = {row[:2]: row[2:] for row in counts.values_list("query__text", "item", "pk", "clicks")}
    new = [pair for pair in totals if pair not in stored]
    changed = {pk: totals[at] for at, (pk, old) in stored.items() if totals.get(at, old) != old}
    columns: dict[str, list[Any]] = {
        "query_id": [ids.get(text) for text, _item in new],
        "item_id": [item for _text, item in new],
        "clicks": [totals[pair] for pair in new],
    }
    writer.insert(ClickCount, columns)
    writer.update(ClickCount, "clicks", changed)
    writer.count("clicks", len(totals), len(new), len(changed))


def _export(domain: Domain) -> Iterable[Any]:
    """What was imported, and the site's own clicks for cleared queries."""
    graph = read_graph(domain)
    keys = dict(Item.objects.filter(catalogue__key=domain.key).values_list("pk", "key"))
    imported = ClickCount.objects.filter(query__catalogue__key=domain.key)
    totals = {row[:2]: row[2] for row in imported.values_list("query__text", "item__key", "clicks")}
    edges = graph.clicks.tocoo()
    for row, item, clicks in zip(edges.row, graph.items[edges.col], edges.data, strict=True):
        totals[graph.texts[row], keys[item]] = int(clicks)
    return sorted((*pair, clicks) for pair, clicks in totals.items())


CLICK_COUNTS = Kind(
    "clicks",
    [
        Field(
            "query",
            cells.line(MAX_QUERY),
            required=True,
            synonyms=("search", "search term", "search query", "keyword", "keywords", "q"),
        ),
        ITEM,
        Field(
            "clicks", cells.number(0, counts=True), required=True, synonyms=("count", "click count")
        ),
    ],
    unique=("query", "item", "clicks"),
    load=_load,
    export=_export,
    people=(),
    items=("item",),
    check=_check,
    description=gettext_lazy("How often each result was opened after a search."),
)
