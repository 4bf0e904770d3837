"""A workflow's typed parameters, from which a page makes its menus and sliders."""

import math
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, StringConstraints, model_validator

from recommender.errors import Refused

MAX_TEXT = 255
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,49}$")]
Words = Annotated[str, StringConstraints(max_length=MAX_TEXT, pattern=r"^[^\x00]*$")]
Figure = Annotated[FiniteFloat, Field(ge=-1e9, le=1e9)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Labelled(Strict):
    label: Words
    help: Words = ""


class Choice(Labelled):
    type: Literal["choice"]
    # Each value with its label.
    options: Annotated[dict[Words, Words], Field(min_length=1, max_length=50)]
    default: Words

    @model_validator(mode="after")
    def _default_is_offered(self) -> Self:
        if self.default not in self.options:
            raise ValueError(_("the default is not among the options"))
        return self

    def clean(self, given: Any) -> str:
        if str(given) not in self.options:
            raise ValueError(_("choose from: %s") % ", ".join(self.options))
        return str(given)


class Number(Labelled):
    type: Literal["number"]
    min: Figure
    max: Figure
    step: Annotated[Figure, Field(ge=1e-6)] = 1
    default: Figure

    @model_validator(mode="after")
    def _default_is_in_range(self) -> Self:
        self.clean(self.default)
        return self

    def clean(self, given: Any) -> float:
        """Moved to the nearest step."""
        try:
            number = float(given)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not self.min <= number <= self.max:
            raise ValueError(_("give a number from %(min)g to %(max)g") % dict(self))
        return min(
            round(self.min + round((number - self.min) / self.step) * self.step, 9), self.max
        )


class Boolean(Labelled):
    type: Literal["boolean"]
    default: bool = False

    def clean(self, given: Any) -> bool:
        word = str(given).lower()
        if word not in ("true", "1", "on", "yes", "false", "0", "off", "no"):
            raise ValueError(_("give true or false"))
        return word in ("true", "1", "on", "yes")


class Text(Labelled):
    """Free text, or an item's key."""

    type: Literal["text", "item"]
    default: Words = ""

    def clean(self, given: Any) -> str:
        text = str(given).strip()
        if len(text) > MAX_TEXT or not text.isprintable():
            raise ValueError(_("give one line of up to %d characters") % MAX_TEXT)
        return text


Parameter = Annotated[Choice | Number | Boolean | Text, Field(discriminator="type")]


def cleaned(parameters: dict[str, Parameter], given: Any) -> dict[str, Any]:
    """A value for every parameter. One that is not given, or is blank, takes its default."""
    values: dict[str, Any] = {name: parameter.default for name, parameter in parameters.items()}
    for name, value in given.items():
        if name not in parameters:
            raise Refused(
                _("There is no parameter “%(name)s”. This workflow has: %(known)s.")
                % {"name": name[:50], "known": ", ".join(parameters) or _("none")}
            )
        try:
            if value not in ("", None):
                values[name] = parameters[name].clean(value)
        except ValueError as error:
            words = {"name": name, "cause": error}
            raise Refused(_("Parameter “%(name)s”: %(cause)s.") % words) from None
    return values
