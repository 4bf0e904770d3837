"""A transcript's text, in whatever layout its registrar chose, as entries. It reads no table."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from courses.catalogue.codes import key_of
from courses.records.entries import Entry
from courses.records.models import Taken
from courses.records.pasting import headings, results
from courses.records.pasting.results import Facts

# The rest of a line is not read.
MAX_LINE = 400
# A table that was copied from a page may come as one cell to a line.
MAX_CELLS = 8
_CODE = re.compile(
    r"(?<![\w&])(?P<first>[A-Za-z&]{1,8} )?"
    r"(?P<code>[A-Za-z][A-Za-z&]{0,11}[\s,_\-‐‑–]{0,12}[A-Za-z]?[0-9]{1,6}(?:\.[0-9]{1,4})?[A-Za-z]{0,3}"
    r"|[0-9]{1,3}[-.][0-9A-Z]{2,4})(?!\w)"
)
_LOOKS_LIKE_COURSE = re.compile(
    r"\s*[A-Z&]{2,8}[\s,-]{0,12}[A-Z]?[0-9][0-9X-]{1,4}[A-Z]{0,2}(?![\w.])"
)
_SPLIT_CODE = re.compile(r"([A-Z&]{2,8})\n([0-9]{2,5}[A-Z]?)")


class Read(NamedTuple):
    """A line, and the entry in it. A heading, a total or a name has none."""

    number: int
    text: str
    entry: Entry | None = None


class _Code(NamedTuple):
    key: str
    start: int
    end: int


class _Line(NamedTuple):
    number: int
    text: str
    codes: list[_Code]


def numbered(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, without what cannot be seen."""
    lines: list[tuple[int, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        plain = unicodedata.normalize("NFKC", raw.strip()[:MAX_LINE])[:MAX_LINE]
        line = "".join(c for c in plain if c.isprintable() or c == "\t").strip()
        if lines and _SPLIT_CODE.fullmatch(f"{lines[-1][1]}\n{line}"):
            lines[-1] = lines[-1][0], f"{lines[-1][1]} {line}"
        elif line:
            lines.append((number, line))
    return lines


def keys_in(text: str) -> set[str]:
    """The keys of everything that might be a course's code."""
    return {code.key for _number, line in numbered(text) for code in _candidates(line)}


def read(text: str, known: Mapping[str, Facts]) -> list[Read]:
    """`known` has those of `keys_in(text)` that the catalogue holds. Every line is answered for."""
    lines = _joined(numbered(text), known)
    sections = [None if codes else headings.section_of(line) for _number, line, codes in lines]
    # Where no heading announces the courses taken here, the next term does.
    last_announced = max((n for n, s in enumerate(sections) if s == Taken.Source.TYPED), default=-1)
    found: list[Read] = []
    columns, source = [""], str(Taken.Source.TYPED)
    for place, (number, line, codes) in enumerate(lines):
        named, rest = _without_terms(line, codes)
        if codes or _LOOKS_LIKE_COURSE.match(rest):
            entries = _entries(rest, codes, known, named[:1] or columns, source)
            found += (Read(number, line, entry) for entry in entries)
            continue
        found.append(Read(number, line))
        if section := sections[place]:
            columns, source = named or [""], section
        elif named:
            columns, source = named, source if place < last_announced else Taken.Source.TYPED
    return found


def _candidates(line: str) -> Iterator[_Code]:
    """A subject of two words, such as COMP SCI, comes before its last word alone."""
    position = 0
    while found := _CODE.search(line, position):
        for start in dict.fromkeys((found.start(), found.start("code"))):
            yield _Code(key_of(line[start : found.end()].replace(",", " ")), start, found.end())
        position = found.start() + 1


def _codes(line: str, known: Mapping[str, Facts]) -> list[_Code]:
    """Each course that the line lists, but none that a course's title or remark mentions."""
    codes: list[_Code] = []
    for code in _candidates(line):
        if code.key not in known or (codes and code.start < codes[-1].end):
            continue
        if codes:
            between = line[codes[-1].end : code.start]
            before = results.read(between, known[codes[-1].key])
            remark = re.search(r"\b(?:of|by|for|as|to|with)\W*$|\(|/\s*$", between, re.IGNORECASE)
            listed = before.grade or before.credits or not re.search(r"[^\W\d]{4}", between)
            if remark or not listed:
                continue
        codes.append(code)
    return codes


def _joined(lines: list[tuple[int, str]], known: Mapping[str, Facts]) -> list[_Line]:
    """A code alone on its line takes the cells below it, and a wrapped title its second line."""
    joined: list[_Line] = []
    room = 0
    for number, line in lines:
        codes = _codes(line, known)
        starts = codes or _LOOKS_LIKE_COURSE.match(line)
        ends = headings.terms_in(line) or headings.section_of(line)
        if starts or ends or not room or re.search(r"\b(?:totals?|gpa)\b", line, re.IGNORECASE):
            joined.append(_Line(number, line, codes))
            after = line[codes[-1].end :] if codes else ""
            result = results.read(after, known[codes[-1].key] if codes else Facts())
            unfinished = starts and not (result.grade or result.credits or result.source)
            room = (1 if after else MAX_CELLS) if unfinished else 0
        else:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text}\t{line}"[:MAX_LINE])
            room -= 1
    return joined


def _without_terms(line: str, codes: list[_Code]) -> tuple[list[str], str]:
    """The terms that the line names, and the line with spaces in their place."""
    names = []
    for name, (start, end) in headings.terms_in(line):
        if not any(start < code.end and code.start < end for code in codes):
            names.append(name)
            line = line[:start] + " " * (end - start) + line[end:]
    return names, line


def _entries(
    line: str, codes: list[_Code], known: Mapping[str, Facts], columns: list[str], source: str
) -> Iterator[Entry]:
    # Under terms that stand side by side, only a full line tells which course is in which.
    terms = columns if len(columns) == len(codes) else [columns[0] if len(columns) == 1 else ""]
    for n, code in enumerate(codes):
        rest = line[code.end : codes[n + 1].start if n + 1 < len(codes) else None]
        result, term = results.read(rest, known[code.key]), terms[n % len(terms)]
        written = " ".join(line[code.start : code.end].replace(",", " ").split())
        yield Entry(written, term, result.grade, result.credits, result.source or source)
    if not codes and (foreign := _LOOKS_LIKE_COURSE.match(line)):
        result, written = results.read(line[foreign.end() :], Facts()), " ".join(foreign[0].split())
        entry = Entry(written, terms[0], result.grade, result.credits, result.source or source)
        yield entry._replace(title=result.title)
