"""A term's sections. A file has a row for each meeting."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.catalogue.identity.evidence import FACTS
from courses.catalogue.importing import meetings, resolving, times
from courses.catalogue.importing.columns import (
    CODE,
    PART_OF_TERM,
    PARTS,
    SECTION,
    SECTION_ID,
    TERM,
    TYPE,
    with_codes,
    with_columns,
    with_section_ids,
    with_terms,
)
from courses.catalogue.importing.counts import Count
from courses.catalogue.importing.courses import FACT_FIELDS, store_editions
from courses.catalogue.importing.meetings import Stated
from courses.catalogue.importing.teachers import INSTRUCTOR
from courses.catalogue.importing.upserting import insert, stored, upsert
from courses.catalogue.models import Edition, Meeting, Section
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Field, Table
from recommender.importing.writer import Writer
from recommender.models import Domain
from recommender.sql import Among

UNIQUE = ("listing_id", "term_id", "key")
# A section's own columns, by the field that fills each.
OWN = {
    "section": "label",
    "part_of_term": "part_of_term",
    "seats": "seats",
    "enrolled": "enrolled",
    "status": "status",
}
# The first of these that a cell holds decides.
STATUS_WORDS = {
    "cancel": Section.Status.CANCELLED,
    "wait": Section.Status.WAITLIST,
    "closed": Section.Status.CLOSED,
    "full": Section.Status.CLOSED,
    "not open": Section.Status.CLOSED,
    "restricted": Section.Status.RESTRICTED,
    "open": Section.Status.OPEN,
}
Teaching = Section.instructors.through


def _status(cell: str) -> str | None:
    text = cell.casefold().replace("unrestricted", "")
    return next((status.value for word, status in STATUS_WORDS.items() if word in text), None)


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    def required(key: str | None) -> str:
        if not key:
            raise ValueError(
                _(
                    "the section has no id. "
                    "Fill it in, or name its column with --column section_id=HEADER"
                )
            )
        return key

    table = with_section_ids(with_terms(with_codes(table), given))
    table = table.derived("section_id", required, "section_id")
    return meetings.with_meetings(with_columns(table, "instructor", *FACTS))


def _load(records: Records, writer: Writer) -> None:
    listed, term_ids = resolving.rows(writer, records)
    named = [[name for cell in cells for name in cell] for cells in records.repeated["instructor"]]
    people = resolving.instructors(writer, (name for names in named for name in names))
    # None leaves the stored instructors alone. “Staff” means that there are none.
    teachers = [
        {people[name] for name in names} if cells else None
        for names, cells in zip(named, records.repeated["instructor"], strict=True)
    ]
    rows: list[dict[str, Any]] = [
        {"listing_id": each.listing, "term_id": term, "key": key}
        for each, term, key in zip(listed, term_ids, records.columns["section_id"], strict=True)
    ]
    for field in OWN.keys() & records.columns.keys():
        for row, value in zip(rows, records.columns[field], strict=True):
            if value is not None:
                row[OWN[field]] = value
    for batch in writer.batches("sections", len(rows), resolving.PER_BATCH):
        with writer.transaction():
            _store(writer, rows[batch], records.repeated["meeting"][batch], teachers[batch])
    store_editions(writer, records, listed, term_ids)


def _store(
    writer: Writer,
    rows: list[dict[str, Any]],
    given: list[list[Stated]],
    teachers: Sequence[set[Any] | None],
) -> None:
    ids = _ids(rows)
    met, taught = _meetings_of(ids), _teachers_of(ids)
    now = [meetings.restated(each, met[pk]) for pk, each in zip(ids, given, strict=True)]
    moved = [place for place, pk in enumerate(ids) if now[place] != met[pk]]
    handed = {
        place: new
        for place, new in enumerate(teachers)
        if new is not None and new != taught[ids[place]].keys()
    }
    for row, theirs in zip(rows, now, strict=True):
        row["type"] = " + ".join(sorted({each.type for each in theirs if each.type}))[:100]
    created, updated = upsert(writer, Section, UNIQUE, rows)
    writer.count("sections", len(rows), len(created), len({*updated, *moved, *handed} - created))
    if writer.dry_run:
        return
    ids = _ids(rows) if created else ids
    Meeting.objects.filter(section__in=Among([ids[place] for place in moved])).delete()
    insert(writer, Meeting, [{"section_id": ids[p]} | m.row() for p in moved for m in now[p]])
    Teaching.objects.filter(section__in=Among([ids[place] for place in handed])).delete()
    links = [(ids[place], pk) for place, new in handed.items() for pk in new]
    insert(writer, Teaching, [{"section_id": one, "instructor_id": pk} for one, pk in links])


def _ids(rows: list[dict[str, Any]]) -> list[int]:
    """0 for a section that is not stored yet."""
    return [old["id"] if old else 0 for old in stored(Section, UNIQUE, rows)]


def _meetings_of(ids: Sequence[int]) -> dict[int, list[Stated]]:
    found = defaultdict(list)
    rows = Meeting.objects.filter(section__in=Among(ids)).order_by("pk")
    for section, *values in rows.values_list("section", *meetings.COLUMNS):
        found[section].append(Stated.of(*values))
    return found


def _teachers_of(ids: Sequence[int]) -> dict[int, dict[int, str]]:
    found: dict[int, dict[int, str]] = defaultdict(dict)
    rows = Teaching.objects.filter(section__in=Among(ids))
    for section, pk, name in rows.values_list("section", "instructor", "instructor__name"):
        found[section][pk] = name
    return found


def _export(domain: Domain) -> Iterator[tuple[Any, ...]]:
    editions = Edition.objects.filter(source=Edition.Source.SECTIONS)
    said = {row[:2]: row[2:] for row in editions.values_list("listing", "term", *FACTS)}
    sections = sorted(
        Section.objects.select_related("listing", "term"),
        key=lambda each: (each.listing.code, each.term.rank, each.term.name, each.key),
    )
    ids = [section.pk for section in sections]
    met, taught = _meetings_of(ids), _teachers_of(ids)
    for each in sections:
        for when, kind, first, last, room in met[each.pk] or [meetings.UNKNOWN]:
            days, start, end = when or meetings.When()
            yield (
                each.listing.code, each.term.name, each.key, each.label, kind, each.part_of_term,
                each.seats, each.enrolled, each.status, times.written_days(days),
                times.written_clock(start) or "ARRANGED", times.written_clock(end), first, last,
                room, "; ".join(sorted(taught[each.pk].values())),
                *said.get((each.listing_id, each.term_id), [None] * len(FACTS)),
            )  # fmt: skip


SECTIONS = Kind(
    "sections",
    [
        CODE,
        TERM,
        SECTION_ID,
        SECTION,
        TYPE,
        PART_OF_TERM,
        Field(
            "seats",
            Count(),
            synonyms=(
                "capacity",
                "cap",
                "max enroll",
                "course max enroll",
                "max enrollment",
                "enrollment cap",
                "total seats",
            ),
        ),
        Field("enrolled", Count(), synonyms=("course enrolled", "enrollment", "enrolment")),
        Field("status", _status, synonyms=("enrollment status", "enrolment status")),
        *meetings.FIELDS,
        INSTRUCTOR,
        *FACT_FIELDS,
    ],
    unique=("code", "term", "section_id"),
    repeatable=("meeting", "instructor", *FACTS),
    load=_load,
    export=_export,
    description=gettext_lazy("A term’s timetable, with a row for each meeting of a section."),
    people=(),
    parts=[*PARTS, *meetings.PARTS],
    derive=_derive,
    may_be_given=("term",),
)
