"""The `courses` kind: a catalogue."""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy

from courses.catalogue.identity.evidence import FACTS
from courses.catalogue.importing import resolving
from courses.catalogue.importing.columns import (
    CODE,
    PARTS,
    SECTION_ID,
    TERM,
    with_codes,
    with_terms,
)
from courses.catalogue.importing.editions import commonest, store_editions
from courses.catalogue.models import Edition
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import Domain
from recommender.models.catalogue import MAX_TEXT, MAX_TITLE

__all__ = ["COURSES", "FACT_FIELDS", "ITEMS", "store_editions"]

# With its semicolon, so that “R&reg” and links stay as they are. Some files escape twice.
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,30};)|&(?:amp;)+")
_LONE_AMOUNT = re.compile(r"\s*\d{1,3}(?:\.\d{1,3}|,(?:00?|50?|25|75))\s*", re.ASCII)


def _fact(
    name: str, parse: Callable[[str], str | None], synonyms: str, *last_resorts: str
) -> Field:
    def unescaped(cell: str) -> str | None:
        return parse(_ENTITY.sub(lambda found: html.unescape(f"&{found[1] or ''}"), cell))

    return Field(name, unescaped, synonyms=tuple(synonyms.split(", ")), last_resorts=last_resorts)


def _credits(cell: str) -> str | None:
    """They stay words, such as “1 to 4 hours”, but a lone amount has one spelling."""
    if _LONE_AMOUNT.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):g}"
    return cells.line(200)(cell)


FACT_FIELDS = [
    _fact(
        "title",
        cells.line(MAX_TITLE),
        "full name, full title, long title",
        "course title",
        "name",
        "course name",
    ),
    _fact("description", cells.text(MAX_TEXT), "course description, catalog description, text"),
    _fact(
        "credits",
        _credits,
        "credit hours, course credit hours, course credits, credit",
        "units",
        "ects",
    ),
    _fact("prerequisites", cells.text(5000), "prerequisite, prereqs, prereq, requisites"),
    _fact(
        "attributes",
        cells.text(2000),
        "degree attributes, course attributes, gen ed, general education",
    ),
    _fact(
        "offered",
        cells.line(1000),
        "when offered, terms offered, typically offered, offer frequency",
    ),
]


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    """A catalogue may not contradict itself, but a timetable that is read as one may."""
    table = with_terms(with_codes(table), given, required=False)
    if "section_id" in table.columns:
        for name in table.columns.keys() & FACTS:
            table = _agreed(table, name)
    return table


def _agreed(table: Table, name: str) -> Table:
    said = defaultdict(list)
    for code, term, value in zip(*(table.columns[f] for f in ("code", "term", name)), strict=True):
        said[code, term].append(value)
    return table.derived(name, lambda *course: commonest(said[course]) or None, "code", "term")


def _load(name: str, records: Records, writer: Writer) -> None:
    codes, names = records.values("code", slice(None)), records.values("term", slice(None))
    listed = resolving.listings(writer, codes, names)
    # What is counted is the file's entries, which may be new for a course that is not.
    writer.tallies.clear()
    writer.count(name, 0)
    term_id = resolving.terms(writer, names)
    store_editions(writer, records, listed, [term_id[term] for term in names], counted_as=name)


def _export(domain: Domain) -> Iterator[Sequence[Any]]:
    """A row for each code and term. A title that a grades file gave in passing is no entry."""
    editions = Edition.objects.filter(source__gt=Edition.Source.TITLE).order_by("source")
    entries: dict[tuple[str, int, str], list[str]] = {}
    for code, rank, term, *facts in editions.values_list(
        "listing__code", "term__rank", "term__name", *FACTS
    ):
        weaker = entries.get(place := (code, rank or 0, term or ""), facts)
        entries[place] = [fact or other for fact, other in zip(facts, weaker, strict=True)]
    for (code, _rank, term), facts in sorted(entries.items()):
        yield code, *facts, term


COURSES = Kind(
    "courses",
    [CODE, *FACT_FIELDS, TERM],
    unique=("code", "term"),
    load=partial(_load, "courses"),
    export=_export,
    description=gettext_lazy("A catalogue: titles, descriptions, credits and prerequisites."),
    people=(),
    parts=[*PARTS, SECTION_ID],
    may_be_given=("term",),
    derive=_derive,
)
ITEMS = replace(COURSES, name="items", load=partial(_load, "items"))
