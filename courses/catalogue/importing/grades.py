"""How many students got each grade, as the registrar counts them for each section."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.catalogue import distributions, marks
from courses.catalogue.importing import resolving
from courses.catalogue.importing.columns import (
    CODE,
    PARTS,
    SECTION,
    SECTION_ID,
    TERM,
    TYPE,
    with_codes,
    with_section_ids,
    with_terms,
)
from courses.catalogue.importing.counts import WITHHELD, Count
from courses.catalogue.importing.courses import FACT_FIELDS, store_editions
from courses.catalogue.importing.teachers import INSTRUCTOR, with_main_instructor
from courses.catalogue.importing.upserting import upsert
from courses.catalogue.models import Edition, GradeRow
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import BadFile, Field, Table
from recommender.importing.writer import Writer
from recommender.models import Domain

UNIQUE = ("listing_id", "term_id", "section_id", "type", "instructor_id")
HALVES = ("AB", "BC", "CD", "A/B", "B/C", "C/D")
SIGNS = {"+": " plus", "-": " minus"}
WORDS = {
    "F": ("E", "fail"),
    "P": ("pass",),
    "S": ("satisfactory",),
    "NP": ("no pass",),
    "U": ("unsatisfactory",),
    "NC": ("no credit",),
    "W": ("withdraw", "withdrew", "withdrawn", "withdrawal", "withdrawals"),
    "I": ("incomplete",),
    "AU": ("audit",),
}


def _field(grade: str) -> Field:
    spellings = {grade, grade[:-1] + SIGNS.get(grade[-1], grade[-1]), *WORDS.get(grade, ())}
    forms = ("{}", "grade {}", "count {}", "num {}")
    synonyms = [form.format(each) for each in sorted(spellings) for form in forms]
    return Field(grade, Count(masked=WITHHELD), synonyms=tuple(synonyms))


def _counts(*cells: int | str | None) -> tuple[tuple[str, Any], ...] | None:
    """Empty if a letter is withheld: without it, the others would give a false picture."""
    if all(cell is None for cell in cells):
        return None
    given = dict(zip(marks.GRADES, cells, strict=True))
    if any(given[letter] == WITHHELD for letter in marks.POINTS):
        return ()
    return tuple((grade, count) for grade, count in given.items() if isinstance(count, int))


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    if not table.columns.keys() & marks.GRADES:
        raise BadFile(
            _("There is no column of grades. Give each its own, headed A+, A, A- and so on.")
        )
    if halves := [header for header in table.ignored if header.strip().upper() in HALVES]:
        # Left out, their students would be missing from every chart and average.
        raise BadFile(
            _("Say which grade “%(name)s” counts as, such as with --column %(grade)s=%(name)s.")
            % {"name": halves[0], "grade": f"{halves[0].strip()[0].upper()}-"}
        )
    table = with_main_instructor(with_section_ids(with_terms(with_codes(table), given)))
    for name in ("section_id", "type"):
        table = table.derived(name, lambda value: value or "", name)
    return table.derived("counts", _counts, *marks.GRADES).without(*marks.GRADES)


def _load(records: Records, writer: Writer) -> None:
    listed, term_ids = resolving.rows(writer, records)
    people = resolving.instructors(writer, records.columns["instructor"].values)
    columns = [records.columns[name] for name in ("section_id", "type", "instructor", "counts")]
    rows = [
        dict(zip(UNIQUE, (each.listing, term, key, kind, people[name]), strict=True))
        | ({} if counts is None else {"counts": dict(counts) or None})
        for each, term, key, kind, name, counts in zip(listed, term_ids, *columns, strict=True)
    ]
    for batch in writer.batches("grades", len(rows), resolving.PER_BATCH):
        with writer.transaction():
            created, updated = upsert(writer, GradeRow, UNIQUE, rows[batch])
            if not writer.dry_run:
                changed = {listed[batch.start + place].course for place in created | updated}
                distributions.refresh_gpa(list(changed))
        writer.count("grades", len(rows[batch]), len(created), len(updated))
    if withheld := sum(row.get("counts") is None for row in rows):
        note = _("Rows whose counts the registrar withheld, which are not taken as zero: %s")
        writer.notes.append(note % f"{withheld:,}")
    store_editions(writer, records, listed, term_ids)


def _export(domain: Domain) -> Iterator[tuple[Any, ...]]:
    editions = Edition.objects.filter(source=Edition.Source.TITLE)
    titles = {row[:2]: row[2] for row in editions.values_list("listing", "term", "title")}
    rows = GradeRow.objects.values_list(
        "listing__code", "term__rank", "term__name", "section_id", "type", "instructor__name",
        "listing", "term", "counts",
    )  # fmt: skip
    for row in sorted(rows, key=lambda row: (*row[:5], row[5] or "")):
        code, _rank, term, key, kind, name, listing, term_id, counts = row
        cells = [counts.get(grade) if counts else WITHHELD for grade in marks.GRADES]
        yield code, term, *cells, key, kind, name, titles.get((listing, term_id))


GRADES = Kind(
    "grades",
    [CODE, TERM, *map(_field, marks.GRADES), SECTION_ID, TYPE, INSTRUCTOR, FACT_FIELDS[0]],
    unique=("code", "term", "section_id", "type", "instructor"),
    repeatable=("title",),
    load=_load,
    export=_export,
    description=gettext_lazy("How many students got each grade in each section."),
    people=(),
    parts=[*PARTS, SECTION],
    derive=_derive,
    may_be_given=("term",),
)
