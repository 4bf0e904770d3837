from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from commons.accounts import forms as account_forms
from commons.site.forms import as_field_error
from developers.actions.approval import MAX_QUOTA
from developers.models import MAX_PURPOSE, QUOTAS, Developer
from recommender.models import Catalogue
from recommender.models.catalogue import MAX_KEY
from recommender.tenants.settings import MAX_TITLE, read_kinds


class ApplicationForm(forms.Form):
    purpose = forms.CharField(
        label=_("What will you build?"),
        max_length=MAX_PURPOSE,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("A sentence is enough. Staff read it, and you are told when they answer."),
    )


class CatalogueForm(forms.Form):
    key = forms.RegexField(
        r"^[A-Za-z0-9][A-Za-z0-9_-]*\Z",
        label=_("Name"),
        max_length=50,
        strip=True,
        help_text=_("Such as my-shop. It is part of the API’s addresses, and cannot be changed."),
        error_messages={"invalid": _("Use letters, digits, “-” and “_”, such as my-shop.")},
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"}),
    )
    title = forms.CharField(
        label=_("Title"),
        max_length=MAX_TITLE,
        required=False,
        help_text=_("Optional. These pages show it in place of the name."),
    )


class KeyForm(account_forms.KeyForm):
    access = forms.ChoiceField(
        label=_("It can"),
        choices=[("write", _("Read and write")), ("read", _("Only read, and report clicks"))],
        initial="write",
        widget=forms.RadioSelect,
    )


class SettingsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE, required=False)
    low = forms.FloatField(label=_("Lowest rating"), required=False)
    high = forms.FloatField(label=_("Highest rating"), required=False)
    kinds = forms.CharField(
        label=_("Kinds and their weights"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea(attrs={"rows": 5, "placeholder": "view 0.2\npurchase 3\nreturn -1"}),
        help_text=_(
            "One on each line. A kind that is not listed is worth 1. With 0 it is stored but does "
            "not count, and with less it counts against the item."
        ),
    )

    @classmethod
    def of(cls, catalogue: Catalogue, data: Any) -> "SettingsForm":
        kinds = "\n".join(f"{kind} {weight:g}" for kind, weight in sorted(catalogue.kinds.items()))
        scale = {"low": catalogue.scale_low, "high": catalogue.scale_high}
        shown = {end: f"{value:.15g}" for end, value in scale.items() if value is not None}
        return cls(data, initial={"title": catalogue.title, "kinds": kinds, **shown})

    def clean_kinds(self) -> dict[str, float]:
        weights = {}
        for line in filter(str.strip, self.cleaned_data["kinds"].splitlines()):
            try:
                kind, weight = line.replace("=", " ").replace(": ", " ").rsplit(maxsplit=1)
                weights[kind] = float(weight.replace("−", "-"))
            except ValueError:
                message = _("Write a kind and then its weight, such as “view 0.2”, not “%s”.")
                raise forms.ValidationError(message % line.strip()) from None
        with as_field_error():
            return read_kinds(weights)

    def clean(self) -> None:
        ends = self.cleaned_data.get("low"), self.cleaned_data.get("high")
        if ends.count(None) == 1 and not self.errors:
            raise forms.ValidationError(_("Give both ends of the scale, or neither."))
        self.cleaned_data["scale"] = None if None in ends else ends


class TrialForm(forms.Form):
    ask = forms.ChoiceField(
        label=_("Ask for"),
        choices=[
            ("recommendations", _("Recommendations for a user")),
            ("related", _("Items related to an item")),
            ("search", _("Items that match some words")),
        ],
    )
    about = forms.CharField(label=_("User, item or words"), max_length=MAX_KEY)


class QuotasForm(forms.ModelForm):
    class Meta:
        model = Developer
        fields = QUOTAS
        widgets = dict.fromkeys(QUOTAS, forms.NumberInput(attrs={"max": MAX_QUOTA}))
