"""Reading the click graph from its tables: cleared queries, listed items, and their clicks."""

from typing import Any, NamedTuple

import numpy as np

from recommender.models import ClickCount, Domain, SearchClick, SearchQuery
from recommender.sql import packed


class Graph(NamedTuple):
    # Ascending, with each one's id beside it.
    texts: list[str]
    queries: np.ndarray
    items: np.ndarray
    # A CSR array, with a row for each query and a column for each item.
    clicks: Any


def read_graph(domain: Domain) -> Graph:
    """A pair has the larger of its two counts, because a file may hold the site's own clicks."""
    from scipy import sparse

    own = SearchQuery.objects.filter(catalogue__key=domain.key)
    cleared = sorted(own.cleared(domain).values_list("text", "pk"))
    ids = np.array([pk for _text, pk in cleared], np.int64)
    typed = packed(
        SearchClick.objects.counted(domain).filter(query__in=own), "query", item=np.int64
    )
    imported = packed(
        ClickCount.objects.counted(domain).filter(query__in=own),
        "query",
        item=np.int64,
        clicks=np.int64,
    )
    sources = [(*typed, np.ones_like(typed[0])), imported]
    sources = [[column[np.isin(rows[0], ids)] for column in rows] for rows in sources]
    items, by_id = np.union1d(sources[0][1], sources[1][1]), ids.argsort()
    first, second = (
        sparse.csr_array(
            (clicks, (by_id[ids[by_id].searchsorted(query)], items.searchsorted(item))),
            shape=(len(ids), len(items)),
        )
        for query, item, clicks in sources
    )
    return Graph([text for text, _pk in cleared], ids, items, first.maximum(second))
