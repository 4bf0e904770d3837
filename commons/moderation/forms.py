from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from commons.moderation.models import MAX_NOTE, Report


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is wrong with it?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    note = forms.CharField(
        label=_("Anything to add? (optional)"),
        help_text=format_lazy(_("Up to {} characters."), MAX_NOTE),
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class SuspensionForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason (optional)"),
        help_text=format_lazy(_("Only staff see it. Up to {} characters."), MAX_NOTE),
        max_length=MAX_NOTE,
        required=False,
    )
