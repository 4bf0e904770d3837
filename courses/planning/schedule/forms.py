"""The form for a term's dates, which students and staff both use."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from commons.site.zones import zone_choices
from courses.catalogue.importing.dates import days_in
from courses.planning.schedule.dating import Span
from recommender.errors import Refused


class DatesForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("The campus’s time zone"), choices=zone_choices, required=False
    )
    holidays = forms.CharField(
        label=gettext_lazy("Days without classes"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea(attrs={"rows": 2, "placeholder": ""}),
        help_text=gettext_lazy("Dates and ranges, such as 2026-09-07; 2026-11-23..2026-11-27"),
    )

    def __init__(
        self,
        data: Any,
        parts: Mapping[str, str],
        spans: Mapping[str, Span],
        holidays: Collection[str],
        time_zone: str | None = None,
    ) -> None:
        """`parts` are names by key. The time zone is asked for unless it is None."""
        super().__init__(data, initial={"holidays": "; ".join(holidays), "time_zone": time_zone})
        self.parts = parts
        if time_zone is None:
            del self.fields["time_zone"]
        for key in parts:
            labels = {"first": _("First day"), "last": _("Last day")}
            for (end, label), day in zip(labels.items(), spans.get(key, (None, None)), strict=True):
                widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
                field = forms.DateField(label=label, required=False, initial=day, widget=widget)
                self.fields[_field(end, key)] = field

    def rows(self) -> Iterator[tuple[str, forms.BoundField, forms.BoundField]]:
        for key, name in self.parts.items():
            title = _("Part %s") % name if key else _("Whole term")
            yield title, self[_field("first", key)], self[_field("last", key)]

    def saved_by(self, action: Callable[..., None]) -> bool:
        """Calls one of `actions.dates`, if the form is valid. Its refusal shows on the form."""
        if self.is_valid():
            try:
                action(**self.cleaned_data)
            except Refused as refusal:
                self.add_error(None, str(refusal))
        return self.is_valid()

    def clean_holidays(self) -> Collection[date]:
        try:
            return days_in(text) if (text := self.cleaned_data["holidays"]) else ()
        except ValueError as cause:
            raise forms.ValidationError(_("This %s.") % cause) from None

    def clean(self) -> dict[str, Any]:
        given, spans = self.cleaned_data, {}
        for key in self.parts:
            first, last = (given.pop(_field(end, key), None) for end in ("first", "last"))
            if bool(first) != bool(last):
                self.add_error(_field("last" if first else "first", key), _("Give both days."))
            spans[key] = (first, last) if first else None
        return given | {"spans": spans}


def _field(end: str, key: str) -> str:
    return f"{end}-{key.encode().hex()}" if key else end
