from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.catalogue import codes, marks, terms
from courses.records import grading, studies
from courses.records.entries import MAX_CREDITS, MAX_TITLE, OWN_SOURCES, Entry

_MEANINGS = {
    "P": _("P (pass)"),
    "S": _("S (satisfactory)"),
    "CR": _("CR (credit)"),
    "NP": _("NP (no pass)"),
    "U": _("U (unsatisfactory)"),
    "NC": _("NC (no credit)"),
    "W": _("W (withdrew)"),
    "I": _("I (incomplete)"),
    "AU": _("AU (audited)"),
}
GRADE_CHOICES = [("", _("No grade")), *((g, _MEANINGS.get(g, g)) for g in marks.GRADES)]


class EntryForm(forms.Form):
    """Only shapes are checked here. The rules are the actions'."""

    code = forms.CharField(max_length=codes.MAX_CODE, required=False)
    term = forms.CharField(
        label=_("Term"),
        max_length=terms.MAX_TERM,
        required=False,
        widget=forms.TextInput({"list": "terms", "autocomplete": "off"}),
    )
    grade = forms.CharField(label=_("Grade"), max_length=grading.MAX_GRADE, required=False)
    credits = forms.FloatField(
        label=_("Credits"),
        min_value=0,
        max_value=MAX_CREDITS,
        required=False,
        help_text=_("Leave it empty for the catalogue’s, or the least where they vary."),
    )
    source = forms.ChoiceField(
        label=_("How you earned it"),
        choices=[(source.value, source.label) for source in OWN_SOURCES],
        required=False,
        widget=forms.RadioSelect,
    )
    title = forms.CharField(
        label=_("Name, if it matches no course here"),
        max_length=MAX_TITLE,
        required=False,
        help_text=_("For transfer or placement credit. Leave the course empty, and give credits."),
    )

    def __init__(self, data: Any, entry: Entry) -> None:
        super().__init__(data, initial=entry._asdict())
        held = [] if entry.grade in ("", *marks.GRADES) else [(entry.grade, entry.grade)]
        self.fields["grade"].widget = forms.Select(choices=[*GRADE_CHOICES, *held])

    def entry(self) -> Entry:
        entry = Entry(**self.cleaned_data)
        return entry._replace(source=entry.source or Entry().source)


class StudiesForm(forms.Form):
    major = forms.CharField(
        label=_("Major"),
        max_length=studies.MAX_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "known-major", "autocomplete": "off"}),
    )
    year = forms.CharField(
        label=_("Year"),
        max_length=studies.MAX_LENGTH,
        required=False,
        help_text=_("Such as 2, or the year in which you graduate."),
        widget=forms.TextInput({"list": "known-year", "autocomplete": "off"}),
    )
