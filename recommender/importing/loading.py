"""The two halves of every import: checking all of a file, and loading what it holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.importing.identities import redirect
from recommender.importing.kinds import Kind
from recommender.importing.quotas import require_room
from recommender.importing.records import collapse
from recommender.importing.tables import Table, read_table
from recommender.importing.tables.reader import check_size
from recommender.importing.writer import Tally, Writer
from recommender.models import Domain

FIRST_ROWS = 8


@dataclass(frozen=True)
class Summary:
    # By what was counted: the kind itself first, then what it named along the way.
    tallies: dict[str, Tally]
    ignored_columns: list[str]
    duplicate_rows: int
    # How many rows were not imported, for each reason.
    left_out: dict[str, int]
    notes: list[str]


@dataclass(frozen=True)
class Checked:
    """A file without a fault."""

    kind: Kind
    # Records, or whatever the kind's own format has read.
    contents: Any
    ignored_columns: list[str] = field(default_factory=list)
    duplicate_rows: int = 0
    first_rows: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check_options(kind: Kind, columns: Mapping[str, str], given: Mapping[str, str]) -> None:
    unknown = given.keys() - kind.may_be_given
    if kind.format:
        unknown |= columns.keys()
    if unknown:
        raise Refused(
            _("A file of %(kind)s takes no %(field)s.") % {"kind": kind.name, "field": min(unknown)}
        )


def check(
    domain: Domain, kind: Kind, data: bytes, columns: Mapping[str, str], given: Mapping[str, str]
) -> Checked:
    """Raises BadFile unless every row is good."""
    check_options(kind, columns, given)
    if kind.format:
        check_size(data)
        return Checked(kind, kind.format.read(data, domain))
    table = kind.derive(_table(kind, data, columns), given)
    table = table.without(*(part.name for part in kind.parts))
    kind.check(table, domain)
    # A column with a field's name is left over when --column reads that field from another.
    overruled = [each.name for each in kind.fields if each.name in table.extras]
    extras = {name: column for name, column in table.extras.items() if name not in overruled}
    whole = replace(table, columns=table.columns | extras)
    records = collapse(whole, kind.unique, kind.repeatable)
    first_rows = list(islice(whole.rows(), FIRST_ROWS))
    duplicates = len(table) - records.count
    return Checked(kind, records, table.ignored + overruled, duplicates, first_rows, table.notes)


def require_fit(checked: Checked, writer: Writer) -> None:
    """A file that would pass a quota is refused before its first batch, by a dry run."""
    if (writer.catalogue.max_items, writer.catalogue.max_signals) != (None, None):
        load(checked, Writer(writer.domain, True, writer.progress))


def load(checked: Checked, writer: Writer) -> Summary:
    kind, contents = checked.kind, checked.contents
    writer.count(kind.name, 0)
    kind.load(contents if kind.format else redirect(contents, kind, writer), writer)
    if writer.dry_run:
        require_room(writer.catalogue, writer.added)
    if writer.is_new:
        writer.count("catalogues", 1, created=1)
    return Summary(
        dict(writer.tallies),
        checked.ignored_columns,
        checked.duplicate_rows,
        dict(writer.left_out),
        checked.notes + writer.notes,
    )


def _table(kind: Kind, data: bytes, columns: Mapping[str, str]) -> Table:
    table = read_table(data, kind.readable, columns, keep_extras=kind.extras is not None)
    if kind.extra_field:
        wanted = [field for name in table.extras if (field := kind.extra_field(name))]
        if wanted:
            table = read_table(data, [*kind.readable, *wanted], columns)
        table = replace(table, extras={}, ignored=[*table.ignored, *table.extras])
    return table
