"""The menus and sliders of a workflow, made from its parameters, and what a form sends back."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.parameters import Boolean, Choice, Number
from recommender.serving.query import PARAMETER

# A slider with more stops than this cannot be set exactly, and is typed instead.
MOST_STOPS = 200


def controls_of(workflow: Workflow, given: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """What templates/recommender/workflow_controls.html shows."""
    values = workflow.values(given)
    for name, parameter in workflow.parameters.items():
        control = {"name": PARAMETER + name, "id": f"param-{name}", "value": written(values[name])}
        own: dict[str, Any] = {"type": "text"}
        if isinstance(parameter, Choice):
            own = {"options": [(each, capfirst(text)) for each, text in parameter.options.items()]}
        elif isinstance(parameter, Boolean):
            # A menu, because a box that is not ticked sends nothing, which means the default.
            own = {"options": [("true", _("Yes")), ("false", _("No"))]}
        elif isinstance(parameter, Number):
            stops = (parameter.max - parameter.min) / parameter.step
            own = {key: written(getattr(parameter, key)) for key in ("min", "max", "step")}
            own["type"] = "range" if stops <= MOST_STOPS else "number"
        yield control | own | {"label": parameter.label, "help": parameter.help}


def written(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def parameters_in(data: Mapping[str, str]) -> dict[str, str]:
    return {n.removeprefix(PARAMETER): v for n, v in data.items() if n.startswith(PARAMETER)}


def changed(workflow: Workflow, given: Mapping[str, str]) -> dict[str, Any]:
    values = workflow.values(given)
    return {n: value for n, value in values.items() if value != workflow.parameters[n].default}


def still_valid(workflow: Workflow, given: Mapping[str, str]) -> dict[str, Any]:
    """Of values that were chosen for another workflow, or for an earlier version of this one."""
    valid: dict[str, Any] = {}
    for name in given.keys() & workflow.parameters.keys():
        with suppress(Refused):
            valid |= changed(workflow, {name: given[name]})
    return dict(sorted(valid.items()))
