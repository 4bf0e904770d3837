"""Counting the requests that a catalogue's keys make, without making them wait."""

from collections import Counter

from recommender.models import Catalogue, Usage
from recommender.serving import attribution, buffer
from recommender.sql import add_to


def count(catalogue: str, column: str) -> None:
    """`column` is one of Usage's."""
    buffer.put(_write, (catalogue, attribution.today(), column))


def _write(requests: list[tuple[str, int, str]]) -> None:
    totals = Counter(requests)
    named = Catalogue.objects.filter(key__in={key for key, _day, _column in totals})
    ids = dict(named.values_list("key", "pk"))
    # In one order, so that two processes cannot wait for each other.
    for (key, day, column), amount in sorted(totals.items()):
        if key in ids:
            own = {"catalogue_id": ids[key], "day": attribution.date_of(day)}
            add_to(Usage, own, {column: amount})
