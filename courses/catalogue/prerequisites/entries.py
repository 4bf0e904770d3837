"""What a catalogue entry says about other courses, and about taking this one again."""

import re
from collections.abc import Collection
from typing import NamedTuple

from courses.catalogue.codes import Code
from courses.catalogue.prerequisites.mentions import codes_named
from courses.catalogue.prerequisites.notation import parse
from courses.catalogue.prerequisites.rules import Rule


class Entry(NamedTuple):
    prerequisite_text: str
    rule: Rule | None
    understood: bool
    exclusions: list[str]
    same_as: list[str]
    see: str | None
    repeatable: bool
    repeat_limit: float | None


def read_entry(
    code: Code, description: str, prerequisites: str, subjects: Collection[str]
) -> Entry:
    text = prerequisites or description.partition("Prerequisite:")[2].strip()
    same = codes_named("".join(re.findall(r"Same as [^.]*\.", description)))
    see = codes_named("".join(re.findall(r"See [A-Z]+ \d+\.", description)))
    again = "May be repeated" in description
    return Entry(text, parse(text), True, [], same, see[0] if see else None, again, None)
