"""YAML or JSON as plain lists, dictionaries and text, with the line that each came from.

It is built from the parser's events, so no tag runs, and no value is guessed to be a number.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from django.utils.translation import gettext as _

from recommender.importing.tables.errors import bad_line, quoted
from recommender.importing.tables.text import as_yaml, paired

MAX_VALUES = 100_000
MAX_NESTING = 24
_NOTHING = ("", "~", "null", "Null", "NULL")
_SYNONYMS = {
    "all": ("all_of", "required"),
    "one_of": ("any_of", "any"),
    "choose": ("n_of", "pick", "count"),
    "from": ("of", "options"),
    "except": ("exclude", "excluding"),
    "check": ("by_hand", "check_by_hand", "manual"),
    "courses": ("course", "codes", "code"),
    "subject": ("subjects",),
    "level": ("levels",),
    "attribute": ("attributes",),
    "min_grade": ("minimum_grade",),
    "kind": ("type",),
    "key": ("id",),
}
_MEANT = {other: word for word, others in _SYNONYMS.items() for other in others}


class Mapping(dict[str, Any]):
    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}


def documents(text: str) -> list[Any]:
    """Raises BadFile."""
    text = as_yaml(text)
    try:
        reader = _Reader(yaml.parse(text, yaml.BaseLoader))
        starts = (e for e in reader.events if isinstance(e, yaml.DocumentStartEvent))
        return [reader.value(next(reader.events), 0) for _start in starts]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = _("Indent with spaces, and put quotes around text that holds “: ”")
        cause = _("this is not valid YAML (%s).") % error.problem
        raise bad_line(line, f"{cause} {advice}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise bad_line(line, _("write plain text, without control characters")) from None
    except (ValueError, OverflowError):  # The scanner's own, for an escape past the last character.
        raise bad_line(1, _("the text holds an escape that stands for no character")) from None


class _Reader:
    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.size = 0
        # Each anchor's value, and the size that an alias of it adds.
        self.anchors: dict[str, tuple[Any, int]] = {}

    def value(self, event: Any, depth: int) -> Any:
        line, before = event.start_mark.line + 1, self.size
        if depth > MAX_NESTING:
            raise bad_line(line, _("this is nested too deeply"))
        found: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise bad_line(
                    line, _("no anchor %s is complete by here") % quoted(str(event.anchor))
                )
            found, size = self.anchors[event.anchor]
            self._grow(size, line)
            return found
        if isinstance(event, yaml.ScalarEvent):
            self._grow(1 + len(event.value) // 50, line)
            text = paired(event.value)
            found = None if not event.style and text in _NOTHING else text
        elif isinstance(event, yaml.SequenceStartEvent):
            self._grow(1, line)
            items = (self.value(each, depth + 1) for each in self._inside())
            found = [item for item in items if item is not None]
        else:
            self._grow(1, line)
            found = self._mapping(line, depth)
        if event.anchor:
            self.anchors[event.anchor] = found, self.size - before
        return found

    def _mapping(self, line: int, depth: int) -> Mapping:
        found = Mapping(line)
        for event in self._inside():
            line = event.start_mark.line + 1
            if not isinstance(written := self.value(event, depth + 1), str):
                raise bad_line(line, _("write a word before the colon"))
            word = re.sub(r"[\s-]+", "_", written.strip().lower())
            if (key := _MEANT.get(word, word)) in found.lines:
                cause = _("%s is given twice. Is a dash missing before a new entry?")
                raise bad_line(line, cause % quoted(written))
            found.lines[key] = line
            if (value := self.value(next(self.events), depth + 1)) is not None:
                found[key] = value
        return found

    def _inside(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _grow(self, size: int, line: int) -> None:
        self.size += size
        if self.size > MAX_VALUES:
            cause = _("the file holds more than %s values, counting what its aliases repeat")
            raise bad_line(line, cause % f"{MAX_VALUES:,}")
