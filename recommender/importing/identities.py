"""Applies claims, erasures and merges to a file's records, before any kind's loader sees them."""

from collections.abc import Sequence

import numpy as np
from django.utils.translation import gettext as _

from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Column
from recommender.importing.writer import Writer
from recommender.people.identity import redirections


def redirect(records: Records, kind: Kind, writer: Writer) -> Records:
    """A claimed key becomes its heir's, and a merged item's its survivor's.

    A record about an erased person is left out.
    """
    columns, repeated = dict(records.columns), dict(records.repeated)
    reason, realm = _("the person was erased"), writer.domain.realm

    for field in repeated.keys() & kind.people:
        keys = [key for its_keys in repeated[field] for key in its_keys]
        if moved := redirections(realm, keys):
            writer.leave_out(reason, sum(moved.get(key, key) is None for key in keys))
            repeated[field] = [
                list(dict.fromkeys(filter(None, (moved.get(key, key) for key in its_keys))))
                for its_keys in repeated[field]
            ]

    erased = np.zeros(records.count, bool)
    for field in columns.keys() & kind.people:
        column = columns[field]
        if moved := redirections(realm, column.values):
            current = [moved.get(key, key) for key in column.values]
            erased |= np.array([key is None for key in current])[column.codes]
            columns[field] = _renamed(column, current)
    for field in columns.keys() & kind.items:
        if (current_keys := writer.domain.current_keys(columns[field].values)) != columns[
            field
        ].values:
            columns[field] = _renamed(columns[field], current_keys)
    if columns == records.columns:
        return Records(records.count, columns, repeated)

    writer.leave_out(reason, int(erased.sum()))
    remaining = Records(records.count, columns, repeated).only(np.flatnonzero(~erased))
    distinct = remaining.distinct(kind.unique)
    writer.leave_out(
        _("an earlier row says the same under another key of the person or the item"),
        remaining.count - distinct.count,
    )
    return distinct


def _renamed(column: Column, keys: Sequence[str | None]) -> Column:
    code = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return Column(list(code), np.array([code[key] for key in keys])[column.codes])
