"""What a program's file may hold."""

import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Any, Self

from django.utils.text import slugify
from django.utils.translation import gettext as _
from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from courses.planning.programs.format import values as v

MAX_KEY = 100
MAX_PARTS = 400
MAX_DEPTH = 5


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    def plain(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude_defaults=True)

    def stored(self) -> str:
        return self.model_dump_json(by_alias=True, exclude_defaults=True)


def _described(entry: Any) -> Any:
    """`any` is every course, and `CS 4xx` a subject and a level."""
    if not isinstance(entry, str):
        return entry
    if found := re.fullmatch(r"([^\W\d][^\d]{0,30})(\d)([xX*]{2,3})", entry.strip()):
        return {"subject": found[1], "level": found[2] + "0" * len(found[3])}
    return {} if entry.strip().lower() == "any" else entry


def _sets(value: Any) -> Any:
    """Codes that stand beside descriptions of sets become a set of their own."""
    entries = [_described(entry) for entry in v.listed(value)]
    sets = [entry for entry in entries if isinstance(entry, dict)]
    named = [entry for entry in entries if not isinstance(entry, dict)]
    return [*sets, {"courses": named}] if named else sets


Sets = Annotated[list["CourseSet"], Field(max_length=50), BeforeValidator(_sets)]


class CourseSet(Strict):
    """Its `courses`, and those that fit all of `subject`, `level` and `attribute`."""

    courses: v.Entries = []
    subject: v.Subjects = []
    level: v.Level = ""
    attribute: v.Attributes = []
    but: Sets = Field(default=[], alias="except")

    @model_validator(mode="before")
    @classmethod
    def _bounds_as_level(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not {"min_level", "max_level"} & given.keys():
            return given
        if "level" in given:
            raise ValueError(_("give either level, or min_level and max_level"))
        rest = dict(given)
        low, high = rest.pop("min_level", 0), rest.pop("max_level", None)
        return rest | {"level": f"{low}+" if high is None else f"{low}-{high}"}


_OF_A_SET = ("courses", "subject", "level", "min_level", "max_level", "attribute")


class Requirement(Strict):
    name: v.Name = Field(default="", validation_alias=AliasChoices("name", "title"))
    note: v.Prose = Field(default="", validation_alias=AliasChoices("note", "description"))
    all: v.Entries = []
    choose: v.Count | None = None
    credits: v.Credits | None = None
    among: Sets = Field(default=[], alias="from")
    but: Sets = Field(default=[], alias="except")
    total_credits: v.Credits | None = None
    check: v.Prose = ""
    min_grade: v.Grade = ""
    overlap: bool = False
    requirements: list["Requirement"] = []

    @model_validator(mode="before")
    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        """The short ways to write a requirement, in the long way."""
        if isinstance(given, str | list):
            return {"all": given}
        if not isinstance(given, dict):
            return given
        found = dict(given)
        if "one_of" in found and not {"choose", "from"} & found.keys():
            found["choose"], found["from"] = 1, found.pop("one_of")
        for key in ("all", "from"):
            if "requirements" not in found and _holds_requirements(key, found.get(key)):
                found["requirements"] = found.pop(key)
        if "from" not in found and (beside := {k: found.pop(k) for k in _OF_A_SET if k in found}):
            if [*beside] == ["courses"] and not {"all", "choose", "credits"} & found.keys():
                found["all"] = beside["courses"]
            else:
                found["from"] = beside
        return found

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        choice = self.choose and not self.requirements
        kinds = self.all, choice, self.credits, self.total_credits, self.check, self.requirements
        if sum(map(bool, kinds)) != 1:
            raise ValueError(
                _("give exactly one of all, choose, credits, total_credits, check and requirements")
            )
        if (choice or self.credits) and not self.among:
            raise ValueError(_("say which courses count, under “from”"))
        if self.among and not (choice or self.credits):
            raise ValueError(_("“from” goes with choose or credits"))
        if self.but and not (self.among or self.total_credits):
            raise ValueError(_("“except” goes with “from” or total_credits"))
        if self.choose and self.choose > (most := self._options()):
            raise ValueError(
                _("it asks for %(wanted)s but lists only %(most)s")
                % {"wanted": self.choose, "most": most}
            )
        # One spelling for one meaning, which is the one that the form can show.
        if len(self.among) == 1 and not self.but:
            self.but, self.among[0].but = self.among[0].but, []
        return self

    def _options(self) -> float:
        if any(s.subject or s.level or s.attribute or not s.courses for s in self.among):
            return float("inf")
        return len(self.requirements) + sum(len(s.courses) for s in self.among)

    @property
    def mark(self) -> str:
        """Names it for as long as it reads the same, wherever it is moved."""
        return sha256(self.stored().encode()).hexdigest()[:12]

    def depths(self, depth: int = 1) -> Iterator[int]:
        """How deep each of its parts lies. Each course of an `all` is a part."""
        yield from [depth] * (1 + len(self.all))
        for part in self.requirements:
            yield from part.depths(depth + 1)


def _holds_requirements(key: str, entries: Any) -> bool:
    own = {"all", "choose", "one_of", "credits", "total_credits", "check", "requirements", "name"}
    return isinstance(entries, list) and any(
        isinstance(entry, dict) and (key == "all" or own & entry.keys()) for entry in entries
    )


class Definition(Strict):
    key: Annotated[str, Field(max_length=MAX_KEY)] = ""
    title: v.Name = Field(validation_alias=AliasChoices("title", "name"))
    kind: v.ProgramKind = "major"
    description: v.Prose = ""
    min_grade: v.Grade = ""
    max_shared_courses: Annotated[int, Field(ge=0, le=100)] | None = None
    max_shared_credits: Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False)] | None = None
    shared_with: Annotated[list[v.ProgramKind], BeforeValidator(v.listed)] = ["major", "minor"]
    total_credits: v.Credits | None = None
    requirements: list[Requirement] = []

    @model_validator(mode="after")
    def _whole(self) -> Self:
        self.key = self.key.strip() or slugify(self.title, allow_unicode=True)[:MAX_KEY]
        if not re.fullmatch(r"\w[\w .&+-]*", self.key):
            raise ValueError(_("give it a key of letters, digits and hyphens, such as cs-bs"))
        if self.total_credits:
            self.requirements.append(Requirement(total_credits=self.total_credits))
            self.total_credits = None
        if len({each.mark for each in self.requirements}) < len(self.requirements):
            raise ValueError(_("two requirements read alike. Give each its own name"))
        depths = [depth for each in self.requirements for depth in each.depths()]
        if len(depths) > MAX_PARTS or max(depths, default=0) > MAX_DEPTH:
            raise ValueError(
                _("keep to %(parts)s requirements and required courses, nested %(depth)s deep")
                % {"parts": MAX_PARTS, "depth": MAX_DEPTH}
            )
        return self

    def plain(self) -> dict[str, Any]:
        named = {"key": self.key, "title": self.title, "kind": self.kind}
        return named | super().plain() | {"requirements": [r.plain() for r in self.requirements]}
