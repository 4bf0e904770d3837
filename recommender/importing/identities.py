"""Applies claims and erasures to a file's records, before any kind's loader sees them."""

import numpy as np
from django.utils.translation import gettext as _

from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Column
from recommender.importing.writer import Writer
from recommender.people.identity import redirections


def redirect(records: Records, kind: Kind, writer: Writer) -> Records:
    """A claimed key becomes its heir's. A record about an erased person is left out."""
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
            code = {key: number for number, key in enumerate(dict.fromkeys(current))}
            columns[field] = Column(list(code), np.array([code[k] for k in current])[column.codes])
    if columns == records.columns:
        return Records(records.count, columns, repeated)

    writer.leave_out(reason, int(erased.sum()))
    remaining = Records(records.count, columns, repeated).only(np.flatnonzero(~erased))
    distinct = remaining.distinct(kind.unique)
    writer.leave_out(
        _("an earlier row says the same of the account that claimed the person"),
        remaining.count - distinct.count,
    )
    return distinct
