"""The dates of terms, and of their parts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.catalogue.importing import resolving
from courses.catalogue.importing.columns import PART_OF_TERM, TERM, YEAR, with_terms
from courses.catalogue.importing.dates import END_DATE, HOLIDAYS, START_DATE, with_dates
from courses.catalogue.importing.upserting import stored, upsert
from courses.catalogue.models import TermPart
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Table
from recommender.importing.writer import Writer
from recommender.models import Domain

UNIQUE = ("term_id", "name")


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    def known(day: date | None) -> date:
        if day is None:
            raise ValueError(_("the date is missing. Fill it in, or delete the row"))
        return day

    table = with_dates(with_terms(table, given))
    for field in ("start_date", "end_date"):
        table = table.derived(field, known, field)
    return table.derived("part_of_term", lambda name: name or "", "part_of_term")


def _load(records: Records, writer: Writer) -> None:
    term_ids = resolving.terms(writer, records.columns["term"].values, "term names")
    columns = [records.columns[name] for name in ("term", "part_of_term", "start_date", "end_date")]
    rows = [
        {"term_id": term_ids[term], "name": name, "start": start, "end": end}
        | ({"holidays": sorted(map(str, set().union(*lists)))} if lists else {})
        for term, name, start, end, lists in zip(
            *columns, records.repeated["holidays"], strict=True
        )
    ]
    for batch in writer.batches("terms", len(rows), resolving.PER_BATCH):
        with writer.transaction():
            pairs = zip(rows[batch], stored(TermPart, UNIQUE, rows[batch]), strict=True)
            free = [row for row, old in pairs if not (old and old["edited"])]
            changes = upsert(writer, TermPart, UNIQUE, free)
        writer.count("terms", len(rows[batch]), *map(len, changes))


def _export(domain: Domain) -> Iterator[tuple[Any, ...]]:
    parts = TermPart.objects.select_related("term")
    for part in sorted(parts, key=lambda part: (part.term.rank, part.term.name, part.name)):
        yield part.term.name, part.start, part.end, part.name, "; ".join(part.holidays)


TERMS = Kind(
    "terms",
    [
        TERM,
        replace(START_DATE, required=True, synonyms=(*START_DATE.synonyms, "start", "from")),
        replace(END_DATE, required=True, synonyms=(*END_DATE.synonyms, "end", "to")),
        PART_OF_TERM,
        HOLIDAYS,
    ],
    unique=("term", "part_of_term"),
    repeatable=("holidays",),
    load=_load,
    export=_export,
    description=gettext_lazy("The dates and holidays of terms."),
    people=(),
    parts=[YEAR],
    derive=_derive,
    may_be_given=("term",),
)
