"""What a student asks of the advice page, read from a query string and written back as one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from courses.advice.models import Preset
from courses.catalogue.choices import CourseFilters
from courses.domain import DOMAIN
from recommender.api.parameters import PersonalParameters, for_page
from recommender.errors import Refused
from recommender.flexrecs import library
from recommender.flexrecs.controls import changed, parameters_in, still_valid, written
from recommender.flexrecs.language import Workflow
from recommender.models import Category
from recommender.serving.query import PARAMETER
from recommender.sql import compiled

DEFAULT_WORKFLOW = "blend"
FILTERS = ("subject", "level", "credits", "requirement", "workload", "tag")
PAGE_SIZE, MAX_LIMIT = 10, 100


class AdviceParameters(CourseFilters):
    rating = instructor = days = after = before = None  # type: ignore[assignment]
    workflow = serializers.CharField(
        required=False,
        max_length=100,
        help_text="Give its parameters as `param.NAME`. The default is the one that you keep for "
        f"`subject`, or else `{DEFAULT_WORKFLOW}`.",
    )
    term = serializers.CharField(
        required=False, max_length=60, help_text="One of the coming terms. Default: the next."
    )
    fits = serializers.BooleanField(required=False, help_text="Only what fits your schedule.")
    later = serializers.BooleanField(required=False, help_text="Also what you cannot take yet.")
    friend = serializers.IntegerField(
        required=False, min_value=1, help_text="The id of a friend who lets you see their advice."
    )


class PagingParameters(PersonalParameters):
    category = tag = language = method = build = None  # type: ignore[assignment]
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_LIMIT)


_CHOICES, PAGING = AdviceParameters(), PagingParameters()


@dataclass(frozen=True)
class Wish:
    workflow: Workflow
    # Only those that differ from the workflow's defaults.
    parameters: dict[str, Any] = field(default_factory=dict)
    # The other validated AdviceParameters, without blank ones.
    chosen: dict[str, Any] = field(default_factory=dict)
    # They named no workflow and keep none, so an experiment or its winner may rank the list.
    unchosen: bool = False

    @property
    def subject(self) -> str:
        return Category.key_of(self.chosen.get("subject", ""))

    @property
    def values(self) -> dict[str, Any]:
        return self.workflow.values(self.parameters)

    @property
    def fields(self) -> dict[str, str]:
        named = {PARAMETER + name: value for name, value in self.parameters.items()}
        every = {"workflow": self.workflow.name, **named, **self.chosen}
        return {name: written(value) for name, value in every.items()}

    @property
    def onward(self) -> dict[str, str]:
        """The fields of the list's next page, which is ranked as this one is."""
        return {n: v for n, v in self.fields.items() if not (self.unchosen and n == "workflow")}

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    @property
    def shape(self) -> str:
        """A form sends it back as `shown`, which tells whose controls it had."""
        return f"{self.workflow.name} {self.subject}"


def offered() -> dict[str, Workflow]:
    """The workflows that make a list for a person, the default one first."""
    found = [each for each in library.workflows(DOMAIN).values() if "person" in each.subjects]
    found.sort(key=lambda each: (each.name != DEFAULT_WORKFLOW, each.title))
    return {each.name: each for each in found}


def read(person_id: int, data: Mapping[str, str], workflows: Mapping[str, Workflow]) -> Wish:
    """Without a workflow, or on turning to another subject, it is the one kept for the subject."""
    data = {name: value for name, value in data.items() if value != ""}
    chosen = {n: v for n, v in for_page(_CHOICES, data).items() if v is not False and v != ""}
    name, given = chosen.pop("workflow", ""), parameters_in(data)
    subject = Category.key_of(chosen.get("subject", ""))
    shown, _space, shown_subject = data.get("shown", f"{name} {subject}").partition(" ")
    if subject and (not (name or given) or subject != shown_subject):
        for (query,) in _kept(person=person_id, subject=subject):
            kept = dict(parse_qsl(query))
            if workflow := workflows.get(kept["workflow"]):
                return Wish(workflow, still_valid(workflow, parameters_in(kept)), chosen)
    if (workflow := workflows.get(name or DEFAULT_WORKFLOW)) is None:
        known = ", ".join(workflows)
        raise Refused(_("That way to advise is not offered. Choose from: %s.") % known)
    kept_of = still_valid if shown != name else changed
    return Wish(workflow, kept_of(workflow, given), chosen, not (name or given))


def from_query(person_id: int, query: str) -> Wish:
    return read(person_id, dict(parse_qsl(query)), offered())


@compiled
def _kept(*, person: int, subject: str) -> QuerySet[Any, Any]:
    return Preset.objects.filter(person=person, name="", subject=subject).values_list("query")
