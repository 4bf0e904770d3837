"""The menus and sliders of a workflow, made from its parameters."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from commons.content.menus import options
from courses.advice.wishes import PARAMETER, Wish, written
from recommender.flexrecs.parameters import Boolean, Choice, Number

# A slider with more stops than this cannot be set exactly, and is typed instead.
MOST_STOPS = 200


def controls_of(wish: Wish) -> Iterator[dict[str, Any]]:
    """What templates/advice/strategy.html shows."""
    values = wish.values
    for name, parameter in wish.workflow.parameters.items():
        value = written(values[name])
        control = {"name": PARAMETER + name, "id": f"param-{name}", "value": value}
        own: dict[str, Any] = {"type": "text"}
        if isinstance(parameter, Choice):
            labels = ((each, capfirst(label)) for each, label in parameter.options.items())
            own = {"options": options(labels, value)}
        elif isinstance(parameter, Boolean):
            # A menu, because a box that is not ticked sends nothing, which means the default.
            own = {"options": options([("true", _("Yes")), ("false", _("No"))], value)}
        elif isinstance(parameter, Number):
            stops = (parameter.max - parameter.min) / parameter.step
            own = {key: written(getattr(parameter, key)) for key in ("min", "max", "step")}
            own["type"] = "range" if stops <= MOST_STOPS else "number"
        yield control | own | {"label": parameter.label, "help": parameter.help}
