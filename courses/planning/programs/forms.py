"""The common kinds of requirement, for people who would rather not write YAML."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.catalogue.marks import POINTS
from courses.catalogue.models import Attribute
from courses.planning.programs.format.schema import CourseSet, Requirement
from courses.planning.programs.format.values import listed
from courses.planning.programs.models import Program

_SET = ("courses", "subject", "level", "attribute", "but", "min_grade", "overlap")
# Each kind's name, and its fields.
KINDS = {
    "all": (_("All of these courses"), ("courses", "min_grade", "overlap")),
    "choose": (_("A number of courses"), ("choose", *_SET)),
    "credits": (_("A number of credits"), ("credits", *_SET)),
    "total_credits": (_("Total credits"), ("total_credits",)),
    "check": (_("Something to check by hand"), ("check",)),
}


def _grade() -> forms.ChoiceField:
    grades = [("", _("Any passing grade")), *((g, g) for g in POINTS if POINTS[g])]
    return forms.ChoiceField(label=_("Lowest grade that counts"), choices=grades, required=False)


def _lines(label: Any, help_text: Any = "", most: int = 10_000) -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(
        label=label, help_text=help_text, max_length=most, required=False, widget=widget
    )


class NewForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    kind = forms.ChoiceField(label=_("Kind"), choices=Program.Kind.choices)


class DetailsForm(NewForm):
    min_grade = _grade()
    max_shared_courses = forms.IntegerField(
        label=_("Courses that may also count toward another major or minor"),
        help_text=_("Leave it empty for no limit."),
        min_value=0,
        max_value=100,
        required=False,
    )

    def details(self) -> dict[str, Any]:
        return {name: None if value == "" else value for name, value in self.cleaned_data.items()}


class RequirementForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    choose = forms.IntegerField(label=_("How many courses"), min_value=1, max_value=100)
    credits = forms.FloatField(label=_("How many credits"), min_value=0.01, max_value=1000)
    total_credits = forms.FloatField(label=_("Credits in all"), min_value=0.01, max_value=1000)
    check = _lines(_("What has to be done"), most=2000)
    courses = _lines(
        _("Courses"), _("Codes with commas between them: CS 101, MATH 220 or MATH 221")
    )
    subject = forms.CharField(
        label=_("Or any course in these subjects"),
        max_length=1000,
        required=False,
        help_text=_("Such as: CS, MATH"),
    )
    level = forms.CharField(
        label=_("At this level"), max_length=20, required=False, help_text=_("400, 300-400 or 300+")
    )
    attribute = forms.ChoiceField(label=_("With this attribute"), required=False)
    but = forms.CharField(label=_("Except these courses"), max_length=10_000, required=False)
    min_grade = _grade()
    overlap = forms.BooleanField(
        label=_("Its courses may also count toward other requirements"), required=False
    )

    def __init__(self, data: Any, kind: str, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.kind = kind
        self.fields = {name: self.fields[name] for name in ("name", *KINDS[kind][1])}
        self.fields["courses" if kind == "all" else kind].required = True
        if isinstance(field := self.fields.get("attribute"), forms.ChoiceField):
            names = [
                *Attribute.objects.values_list("name", flat=True),
                self.initial.get("attribute"),
            ]
            field.choices = [("", _("Any")), *((n, n) for n in dict.fromkeys(names) if n)]

    def clean(self) -> None:
        described = ("courses", "subject", "level", "attribute")
        if "subject" in self.fields and not any(map(self.cleaned_data.get, described)):
            self.add_error("courses", _("List courses, or give a subject, level or attribute."))

    def requirement(self) -> dict[str, Any]:
        return _requirement(self.kind, self.cleaned_data)


def _requirement(kind: str, values: dict[str, Any]) -> dict[str, Any]:
    given = {name: values[name] for name in ("name", *KINDS[kind][1]) if values.get(name)}
    if kind == "all":
        given["all"] = listed(given.pop("courses"))
    if "but" in given:
        given["except"] = given.pop("but")
    return given


def as_form(given: Requirement) -> tuple[str, dict[str, Any]] | None:
    """Its kind and the form's values, unless the form would lose some of it."""
    if given.requirements:
        return None
    kind = next(kind for kind in KINDS if getattr(given, kind))
    first = given.among[0] if given.among else CourseSet()
    values = given.plain() | {
        "courses": ", ".join(given.all or first.courses),
        "subject": ", ".join(first.subject),
        "level": first.level,
        "attribute": "".join(first.attribute[:1]),
        "but": ", ".join(code for each in given.but for code in each.courses),
    }
    try:
        same = Requirement.model_validate(_requirement(kind, values)) == given
    except ValueError:
        return None
    return (kind, values) if same else None
