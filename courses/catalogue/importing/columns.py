"""The columns that say which course and term a row is about, in each way that files give them."""

import re
import unicodedata
from collections.abc import Mapping

from django.utils.translation import gettext as _

from courses.catalogue import codes, terms
from recommender.importing.tables import BadFile, Field, Table, cells
from recommender.importing.tables.parsing import is_placeholder

# What a spreadsheet makes of 40507 when it takes the column for numbers.
_AS_NUMBER = re.compile(r"(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.0)?")
_GROUP_SPACE = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3}\b)")


def _identifier(cell: str) -> str | None:
    text = cells.line(codes.MAX_CODE // 2)(unicodedata.normalize("NFKC", cell)) or ""
    number = _AS_NUMBER.fullmatch(text)
    return cells.key(number[1].replace(",", "") if number else text)


def _ungrouped(cell: str) -> str | None:
    """Not for codes, among which 15 213 may be a subject and a number."""
    return _identifier(_GROUP_SPACE.sub("", cell))


def _subject(cell: str) -> str | None:
    """NA may be a subject, such as naval architecture."""
    return _identifier(cell.strip().removesuffix("."))


def _code(cell: str) -> str | None:
    return None if is_placeholder(cell) else _identifier(cell)


def _year(cell: str) -> str | None:
    year = _ungrouped(cell)
    if year and len(year) > 4:
        raise ValueError(_("is not a year. Write it like 2019"))
    return year


CODE = Field("code", _code, synonyms=("course code", "course", "course id", "class", "item"))
TERM = Field("term", cells.line(terms.MAX_TERM - 5), synonyms=("semester", "quarter", "term name"))
YEAR = Field("year", _year, synonyms=("calendar year",))
# Read to make up the code and the term, and never exported.
PARTS = (
    Field("subject", _subject, synonyms=("course subject", "subject code", "subj")),
    Field("number", _code, synonyms=("course number", "catalog number", "catalog nbr", "crse")),
    YEAR,
)
PART_OF_TERM = Field("part_of_term", cells.line(40), synonyms=("part", "session", "subterm"))
SECTION_ID = Field(
    "section_id",
    _ungrouped,
    synonyms=("crn", "course crn", "course reference number", "class nbr", "sln"),
)
SECTION = Field(
    "section", cells.line(100), synonyms=("course section", "section number", "section code", "sec")
)
TYPE = Field(
    "type",
    cells.line(100),
    synonyms=("sched type", "schedule type", "section type", "course type", "component"),
)


def with_columns(table: Table, *fields: str) -> Table:
    """Those of the fields that the file lacks are then blank in every row."""
    for field in fields:
        table = table.derived(field, lambda value: value, field)
    return table


def with_section_ids(table: Table) -> Table:
    """A file without ids tells a course's sections apart by their labels."""
    if "section_id" in table.columns:
        return table
    return table.derived("section_id", lambda label: label, "section")


def with_codes(table: Table, *, opaque: bool = False) -> Table:
    """`code` then holds a `codes.Code` in every row, the same for all spellings of one."""
    if not ("code" in table.columns or {"subject", "number"} <= table.columns.keys()):
        raise BadFile(
            _(
                "There is no column for code, nor for subject and number. "
                "Name its header with --column code=HEADER, or --column subject=HEADER."
            )
        )
    first: dict[str, codes.Code] = {}

    def code(whole: str | None, subject: str | None, number: str | None) -> codes.Code:
        if subject and number:
            found, own = codes.joined(subject, number), codes.parse(whole or "", trusted=True)
            # Beside a code, a longer subject is the department's name.
            if own.number == found.number and len(own.subject) < len(found.subject):
                found = own
        elif subject and whole and re.match(rf"(?!{re.escape(subject)})[A-Z]?\d", whole):
            # “Course” beside “Subject” is the number.
            found = codes.joined(subject, whole)
        elif whole:
            found = codes.parse(whole, trusted=not opaque)
        else:
            raise ValueError(_("the course is missing. Give a code, or a subject and a number"))
        return first.setdefault(found.key, found)

    return table.derived("code", code, "code", "subject", "number")


def with_terms(
    table: Table, given: Mapping[str, str], *, required: bool = True, opaque: bool = False
) -> Table:
    """`term` then holds a `terms.TermName`, or None. `--term` stands for a blank or a mere code."""
    chosen = terms.parse(given["term"]) if given.get("term", "").strip() else None
    if chosen and (len(chosen.name) > terms.MAX_TERM or not (chosen.rank or opaque)):
        raise BadFile(_("--term needs a name with its year, such as “Fall 2019”."))
    replaced: set[str] = set()

    def term(name: str | None, year: str | None) -> terms.TermName | None:
        found = terms.parse(name) if name else None
        if name and year and found and not found.rank:
            found = terms.parse(f"{name} {year}")
        if found and found.rank:
            if chosen and chosen != found:
                raise ValueError(
                    _("the term is %(name)s, which --term contradicts") % found._asdict()
                )
            return found
        if chosen:
            replaced.update([name] if name else [])
            if len(replaced) > 1:
                raise ValueError(_("the file has several terms, and --term names one. Split it"))
        elif not opaque if found else required:
            cause = _("“%s” names no season and year") % name if name else _("the term is missing")
            raise ValueError(_('%s. Name it with an option such as --term "Fall 2019"') % cause)
        return chosen or found

    return table.derived("term", term, "term", "year")
