"""What every batch shares: one transaction, and an account of what it did."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from recommender.importing import attributes
from recommender.importing.records import Records
from recommender.importing.tables import Column
from recommender.importing.writer import Writer
from recommender.intake.rows import BadBatch, Row
from recommender.models import Domain
from recommender.people.identity import redirections
from recommender.sql import Among


class Outcome(NamedTuple):
    """Together they count every row that was sent. One that a later row repeats is unchanged."""

    created: int
    updated: int
    unchanged: int
    # About someone who was erased.
    left_out: int

    @classmethod
    def of(cls, writer: Writer, kinds: Sequence[str], kept: int, sent: int) -> "Outcome":
        created = sum(writer.tallies[kind].created for kind in kinds)
        updated = sum(writer.tallies[kind].updated for kind in kinds)
        return cls(created, updated, kept - created - updated, sent - kept)


@contextmanager
def writing(domain: Domain) -> Iterator[Writer]:
    """Holds the catalogue, so that two batches at once come out as one after the other."""
    writer = Writer(domain, False, lambda what, done, total: None)
    with writer.transaction():
        yield writer


def without_erased(domain: Domain, rows: list[Row]) -> list[Row]:
    """Otherwise a late retry, or a shop's nightly sync, would undo an erasure."""
    erased = redirections(domain.realm, list({row["user"] for row in rows}))
    return [row for row in rows if row["user"] not in erased]


def require_small(rows: Sequence[Row], field: str, owners: QuerySet[Any], column: str) -> None:
    """Attributes merge, so their limits are held against what a row's owner would end up with."""
    keys = [row[field] for row in rows if "attributes" in row]
    if not keys:
        return
    held = dict(owners.filter(key__in=Among(keys, text=True)).values_list("key", column))
    for index, row in enumerate(rows):
        before = held.get(row[field], {})
        after = held[row[field]] = before | row.get("attributes", {})
        try:
            if before and after != before:
                attributes.checked({name: v for name, v in after.items() if v is not None})
        except ValueError as cause:
            text = f'"attributes" at index {index}, with those already stored, {cause}.'
            raise BadBatch({f"{index}.attributes": ("invalid", text)}) from None


def as_records(rows: Sequence[Row], fields: Sequence[str]) -> Records:
    columns = {}
    for field in fields:
        code: dict[object, int] = {}
        codes = [code.setdefault(row.get(field), len(code)) for row in rows]
        columns[field] = Column(list(code), np.array(codes, np.int64))
    return Records(len(rows), columns, {})
