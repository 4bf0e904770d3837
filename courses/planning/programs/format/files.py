"""Reading and writing programs' files, with errors that name the line and the requirement."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import yaml
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from courses.planning.programs.format.document import Mapping, documents
from courses.planning.programs.format.schema import CourseSet, Definition, Requirement
from recommender.errors import Refused
from recommender.importing.tables.errors import BadFile, bad_line, quoted

MAX_FILE = 2_000_000
MAX_PROGRAM = 100_000
_SHAPES: tuple[type[BaseModel], ...] = (Definition, Requirement, CourseSet)
_WORDS = sorted({f.alias or name for shape in _SHAPES for name, f in shape.model_fields.items()})


def read(text: str, most: int = MAX_FILE) -> list[Definition]:
    """Raises BadFile unless every program is good."""
    if len(text) > most:
        raise BadFile(_("The text is longer than %s characters. Split it up.") % f"{most:,}")
    found: dict[str, Definition] = {}
    for given in (each for document in documents(text) for each in _programs(document)):
        if not isinstance(given, Mapping):
            raise BadFile(_("A program starts with “title:” and lists its “requirements:”."))
        definition = checked(given)
        if not definition.requirements and "requirements" not in given.lines:
            raise bad_line(given.line, _("%s needs “requirements”") % quoted(definition.title))
        if found.setdefault(definition.key, definition) != definition:
            raise bad_line(given.line, _("two programs have the key %s") % quoted(definition.key))
    if not found:
        raise BadFile(_("There is no program here. Start with “title:” and “requirements:”."))
    return list(found.values())


def read_one(text: str) -> Definition:
    first, *others = read(text, MAX_PROGRAM)
    if others:
        raise Refused(_("Write one program at a time."))
    return first


def checked(given: dict[str, Any]) -> Definition:
    try:
        definition = Definition.model_validate(given)
    except ValidationError as error:
        # A misspelt word is the cause of what is then missing.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _explained(given, first) from None
    if len(definition.stored()) > MAX_PROGRAM:
        raise BadFile(_("%s is too long. Shorten its lists.") % quoted(definition.title))
    return definition


def write(definitions: Iterable[Definition]) -> str:
    return _dumped({"programs": [definition.plain() for definition in definitions]})


def write_one(definition: Definition) -> str:
    return _dumped(definition.plain())


def _programs(document: Any) -> list[Any]:
    if isinstance(document, Mapping) and document.lines.keys() in ({"programs"}, {"program"}):
        document = next(iter(document.values()), None)
    if document is None:
        return []
    return document if isinstance(document, list) else [document]


def _explained(given: Any, error: Any) -> BadFile:
    line, names = getattr(given, "line", 0), [_name(given, _("the program"))]
    for before, step in zip((None, *error["loc"]), error["loc"], strict=False):
        if isinstance(given, list) and isinstance(step, int) and step < len(given):
            given = given[step]
            line = getattr(given, "line", line)
            if before == "requirements":
                names.append(_("requirement %s") % _name(given, str(step + 1)))
        elif isinstance(given, dict):
            # Short forms give requirements under other words.
            words = (step, "all", "from", "one_of") if step in ("requirements", "from") else (step,)
            if word := next((word for word in words if word in given), None):
                line, given = getattr(given, "lines", {}).get(word, line), given[word]
    cause = f"{', '.join(names)}: {_cause(error)}"
    return bad_line(line, cause) if line else BadFile(f"{cause}.")


def _name(given: Any, otherwise: str) -> str:
    name = (given.get("name") or given.get("title")) if isinstance(given, dict) else None
    return quoted(name) if isinstance(name, str) else otherwise


def _cause(error: Any) -> str:
    word = next((step for step in reversed(error["loc"]) if isinstance(step, str)), "")
    if error["type"] == "missing":
        return _("%s is missing") % quoted(word)
    if error["type"] == "extra_forbidden":
        cause = _("%s has no meaning here") % quoted(word)
        near = [each for each in get_close_matches(word[:50], _WORDS, 1) if each != word]
        return f"{cause} ({_('did you mean %s?') % quoted(near[0])})" if near else cause
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "model_type":
        message = _("write it as in the examples, with a word and a colon on each line")
    message = message[0].lower() + message[1:]
    if isinstance(error["input"], dict) and error["type"] == "value_error":
        return str(message)
    shown = f" {quoted(error['input'])}" if isinstance(error["input"], str) else ""
    return f"{word}{shown}: {message}"


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_items(self, items: list[Any]) -> yaml.Node:
        flow = all(isinstance(item, str) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow)

    def represent_amount(self, amount: float) -> yaml.Node:
        return (
            self.represent_int(int(amount)) if amount.is_integer() else self.represent_float(amount)
        )


_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_representer(float, _Dumper.represent_amount)


def _dumped(plain: Any) -> str:
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=80)
