"""The lines of a transcript that say which term, or which kind of credit, follows."""

import re

from courses.catalogue import terms
from courses.records.models import Taken

_SEASON = r"(?P<season>winter|spring|summer|fall|autumn)"
_KIND = r"(?:[ ,]+(?:semester|quarter|qtr|term|session|of|I{1,3}|[123])\b){0,3}"
_YEARS = r"(?P<year>(?:19|20)\d\d)(?P<until> ?[-–/] ?(?:(?:19|20)\d\d|\d\d)\b(?![.\d]))?"
_NAMED = (
    re.compile(rf"\b{_SEASON}{_KIND}[ ,_-]{{0,3}}{_YEARS}(?!\d)", re.IGNORECASE),
    re.compile(rf"\b{_YEARS}[ ,_-]{{0,3}}{_SEASON}\b", re.IGNORECASE),
)
# Such as FA19, SP 2020 or 2019FA, which count only at either end of a line.
_SHORT = r"[A-Za-z]{2,6} ?'?(?:(?:19|20)\d\d|\d\d)|(?:19|20)\d\d[ /-]?[A-Za-z]{2,3}"
_AT_ENDS = re.compile(rf"^\s*({_SHORT})(?![\w.])|(?<=[\s,;])({_SHORT})\s*$")
# These lines name a term in which nothing below them was taken.
_ASIDE = re.compile(
    r"\b(?:admit|admiss|matric|expected|anticipated|graduation|awarded|conferred|printed|catalog)",
    re.IGNORECASE,
)
_SECTIONS = {
    Taken.Source.TRANSFER: r"transfer (?:credit|course|work)",
    Taken.Source.PLACEMENT: r"(?:test|exam|examination|placement|ap|ib) credit|advanced placement",
    Taken.Source.TYPED: r"institution(?:al)? (?:credit|course)|beginning of|courses in progress",
}


def terms_in(line: str) -> list[tuple[str, tuple[int, int]]]:
    """The name and the place of each term in the line, from left to right."""
    if _ASIDE.search(line):
        return []
    for form in _NAMED:
        if named := [(_name(found), found.span()) for found in form.finditer(line)]:
            return named
    for found in _AT_ENDS.finditer(line):
        name = terms.parse(found[1] or found[2])
        if name.season and name == terms.named(name.season, name.rank // 100):
            return [(name.name, found.span())]
    return []


def section_of(line: str) -> str | None:
    """The source of the courses below the line, if it is such a heading and not a total."""
    if not re.search(r"\d\.\d|total", line, re.IGNORECASE):
        for source, words in _SECTIONS.items():
            if re.search(rf"\b(?:{words})", line, re.IGNORECASE):
                return source
    return None


def _name(found: re.Match[str]) -> str:
    season = terms.parse(f"{found['season']} {found['year']}").season
    # In the academic year 2019-2020, only the fall is in 2019.
    later = bool(found["until"]) and season != "fall"
    return terms.named(season, int(found["year"]) + later).name
