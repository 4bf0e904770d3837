"""From a file's text to a Workflow."""

from functools import lru_cache
from typing import Any

import yaml
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError
from yaml.parser import ParserError
from yaml.scanner import ScannerError

from recommender.flexrecs.language import OPERATORS, Condition, Step, Workflow, WorkflowError
from recommender.importing.tables.text import as_yaml, paired

MAX_CHARACTERS = 20_000
MAX_DEPTH = 8


class _Loader(yaml.BaseLoader):
    """Builds only text, lists and mappings, so `no` stays a word and a tag does nothing."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        mark = self.peek_event().start_mark
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem=_("aliases are not allowed"), problem_mark=mark)
        if self.depth >= MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem=_("this is nested too deeply"), problem_mark=mark)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_scalar(self, node: Any) -> Any:
        return paired(super().construct_scalar(node))

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping, seen = super().construct_mapping(node, deep), set()
        for key, _value in node.value:
            if key.value in seen:
                problem = _("“%s” is given twice") % key.value[:50]
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


@lru_cache(maxsize=256)
def parse(text: str) -> Workflow:
    """Reads YAML or JSON. Raises WorkflowError."""
    data = _loaded(text)
    if not isinstance(data, dict) or not isinstance(data.get("steps"), dict):
        raise WorkflowError(_("A workflow needs a `name`, a `title`, and `steps` by name."))
    steps = {name: _step(name[:50], step) for name, step in data["steps"].items()}
    workflow = _validated(Workflow, data | {"steps": steps, "source": text})
    workflow.values(workflow.otherwise)
    return workflow


def _loaded(text: str) -> Any:
    if len(text) > MAX_CHARACTERS:
        raise WorkflowError(_("A workflow has at most %d characters.") % MAX_CHARACTERS)
    try:
        return yaml.load(as_yaml(text), _Loader)
    except yaml.MarkedYAMLError as error:
        words = {"line": error.problem_mark.line + 1 if error.problem_mark else 1}
        cause = _("Line %(line)d: %(problem)s.") % {**words, "problem": error.problem}
        if isinstance(error, ParserError | ScannerError):
            cause += _(" Check indents and brackets, and quote any text that holds “{” or “:”.")
        raise WorkflowError(cause) from None
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
        raise WorkflowError(_("This is not YAML or JSON text.")) from None


def _step(name: str, data: Any) -> Step:
    kinds = [OPERATORS[key] for key in data if key in OPERATORS] if isinstance(data, dict) else []
    if len(kinds) != 1:
        raise WorkflowError(_("Give exactly one of: %s.") % ", ".join(OPERATORS), name)
    return _validated(kinds[0], data, name)


def _validated(kind: type[BaseModel], data: dict[str, Any], step: str = "") -> Any:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part)[:50] for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            owner = Condition if first["loc"][0] == "where" else kind
            keys = [
                its.alias or name for name, its in owner.model_fields.items() if name != "source"
            ]
            cause = _("there is no such key")
            if owner is Condition or len(first["loc"]) == 1:
                cause += _(". Choose from: %s") % ", ".join(keys)
        elif first["type"].startswith("union_tag"):
            cause = _("give a `type`: choice, number, boolean, text or item")
        raise WorkflowError(f"`{place}`: {cause}.", step) from None
