from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.utils.translation import gettext_lazy as _

from commons.content.menus import LongSelect
from commons.content.pictures import PictureField
from commons.site.actions import read_domains, read_switched_off
from commons.site.models import SiteSettings
from commons.site.sections import SECTIONS
from commons.site.zones import zone_choices
from recommender.errors import Refused


@contextmanager
def as_field_error() -> Iterator[None]:
    """Show an action's rule beside the field that breaks it, keeping what was typed."""
    try:
        yield
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None


class SettingsForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=60, help_text=_("Shown on every page and in mails.")
    )
    logo = PictureField(label=_("Logo"), size=(256, 128), required=False)
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    sign_up = forms.ChoiceField(choices=SiteSettings.SignUp.choices, widget=forms.RadioSelect)
    domains = forms.CharField(
        label=_("E-mail domains"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea(attrs={"rows": 3, "spellcheck": "false"}),
        help_text=_(
            "One on each line, such as example.edu. List subdomains too. "
            "The rule also holds when a member adds an address."
        ),
    )
    members_only = forms.BooleanField(
        label=_("Reading needs a sign-in"),
        required=False,
        help_text=_("Visitors see no community, profile or picture, on pages or through the API."),
    )
    time_zone = forms.ChoiceField(
        label=_("Campus time zone"),
        choices=zone_choices,
        widget=LongSelect,
        required=False,
        help_text=_("Timetables are in this zone. Until it is set, each student is asked for it."),
    )

    switched_off = forms.MultipleChoiceField(
        choices=SECTIONS.items(), required=False, widget=forms.CheckboxSelectMultiple
    )

    def clean_switched_off(self) -> list[str]:
        with as_field_error():
            return read_switched_off(self.cleaned_data["switched_off"])

    def clean_domains(self) -> str:
        with as_field_error():
            read_domains(self.cleaned_data["domains"], self.cleaned_data.get("sign_up", ""))
        return self.cleaned_data["domains"]
