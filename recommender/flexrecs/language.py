"""What a workflow file may say. Whether it makes sense for a catalogue is the compiler's matter."""

import hashlib
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field, StringConstraints

from recommender.errors import Refused
from recommender.flexrecs.parameters import Name, Parameter, Strict, Words, cleaned

MAX_STEPS = 40
# How many people's rows are read, unless a step says otherwise. Comparing them costs more.
COMPARED, AVERAGED, MAX_SAMPLE = 100, 250, 5000
# One may stand for a list of one.
_LISTED = BeforeValidator(lambda given: given if isinstance(given, list) else [given])
Names = Annotated[list[Words], Field(min_length=1, max_length=50), _LISTED]
Pairs = Annotated[dict[Words, Words], Field(min_length=1, max_length=50)]
Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]{0,49}$")]


class WorkflowError(Refused):
    def __init__(self, cause: str, step: str = "") -> None:
        self.cause, self.step = cause, step
        super().__init__(_("Step “%(step)s”: %(cause)s") % vars(self) if step else cause)


class Condition(Strict):
    column: Name
    when: Words = "true"
    equal: Words | None = Field(None, alias="is")
    unequal: Words | None = Field(None, alias="is-not")
    at_least: Words | None = Field(None, alias="at-least")
    at_most: Words | None = Field(None, alias="at-most")
    contains: Words | None = None
    among: Names | None = Field(None, alias="in")


class Step(Strict):
    """Wherever a field holds Words, `$name` stands for a parameter."""

    reason: Words = ""

    @property
    def operator(self) -> str:
        return type(self).__name__.lower()

    def inputs(self) -> list[str]:
        return [getattr(self, self.operator)]


class Select(Step):
    select: Words
    where: Annotated[list[Condition], Field(max_length=20), _LISTED] = []
    mine: bool = False


class Project(Step):
    project: Words
    columns: Names


class Rename(Step):
    rename: Words
    columns: Annotated[dict[Name, Name], Field(min_length=1, max_length=50)]


class Paired(Step):
    other: Words = Field(alias="with")

    def inputs(self) -> list[str]:
        return [*super().inputs(), self.other]


class Join(Paired):
    join: Words
    using: Names
    unmatched: bool = False


class Extend(Paired):
    extend: Words
    key: Words = ""
    value: Words = ""


class Recommend(Paired):
    recommend: Words
    other: Words = Field(alias="against")
    compare: Words
    aggregate: Words = "mean"
    value: Words = ""
    weight: Words = ""
    label: Words = ""
    centre: Words = "false"
    negative: bool = False
    top: Words = ""
    least: Annotated[int, Field(ge=1, le=MAX_SAMPLE)] = 1
    shrink: Annotated[int, Field(ge=0, le=1000)] = 0
    sample: Annotated[int, Field(ge=10, le=MAX_SAMPLE)] | None = None


class Blend(Step):
    blend: Pairs
    by: Words = "score"

    def inputs(self) -> list[str]:
        return list(self.blend)


class Model(Step):
    model: Words

    def inputs(self) -> list[str]:
        return []


class Choose(Step):
    choose: Words
    cases: Pairs

    def inputs(self) -> list[str]:
        return list(self.cases.values())


class Use(Step):
    use: Words
    parameters: dict[Name, Words] = {}

    def inputs(self) -> list[str]:
        return []


OPERATORS: dict[str, type[Step]] = {
    kind.__name__.lower(): kind
    for kind in (Select, Project, Rename, Join, Extend, Recommend, Blend, Model, Choose, Use)
}


class Workflow(Strict):
    name: Slug
    title: Annotated[Words, Field(min_length=1)]
    description: Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00]*$")] = ""
    catalogue: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{0,50}$")] = ""
    subjects: Annotated[
        list[Literal["person", "item"]],
        Field(alias="for", min_length=1, max_length=2),
        _LISTED,
    ] = ["person"]
    parameters: Annotated[dict[Name, Parameter], Field(max_length=20)] = {}
    steps: Annotated[dict[Name, Step], Field(min_length=1, max_length=MAX_STEPS)]
    reason: Words = ""
    otherwise: dict[Name, Words] = {}
    fall_back: bool = False
    source: str

    def __hash__(self) -> int:
        return hash(self.source)

    @property
    def revision(self) -> str:
        """Names this text, so that an editor can say which one they started from."""
        return hashlib.sha256(self.source.encode()).hexdigest()[:16]

    @property
    def output(self) -> str:
        return next(reversed(self.steps))

    def values(self, given: Any = None) -> dict[str, Any]:
        """A checked value for every parameter."""
        return cleaned(self.parameters, given or {})
