"""The forms of a community and its membership."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from commons.content.languages import language_choices, language_name
from commons.content.menus import LongSelect
from commons.content.pictures import PictureField
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.models.ownership import MAX_REASON
from recommender.errors import Refused
from recommender.models.catalogue import MAX_CATEGORY, MAX_TEXT, MAX_TITLE
from recommender.serving.filters import categories_in_use

MAX_CATEGORIES = 20
PICTURE_SIZE = (960, 540)
MAX_USERNAME = 150
VISIBILITIES = {
    Community.Visibility.PUBLIC: _("Public: anyone can read it and join"),
    Community.Visibility.MODERATED: _("Moderated: anyone can read it, and you approve who joins"),
    Community.Visibility.PRIVATE: _("Private: only members can see it, and you invite them"),
}
_CONSEQUENCES: dict[str, Any] = {
    Community.Visibility.MODERATED: _(
        "Making it public approves the waiting requests. Making it private declines them."
    ),
    Community.Visibility.PRIVATE: _(
        "Opening it shows its members and all its past discussions to everyone."
    ),
}


class CategoriesInput(forms.Widget):
    """A box per category and one to spare, each offering the categories in use."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [" ".join(text.split()) for text in data.getlist(name) if text.strip()]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = [
            (name, text, f"id_{name}{number or ''}", _("Category %d") % (number + 1), MAX_CATEGORY)
            for number, text in enumerate([*(value or []), ""])
        ]
        box = (
            '<input class="form-control mb-1" list="categories" autocomplete="off" '
            'name="{}" value="{}" id="{}" aria-label="{}" maxlength="{}">'
        )
        options = format_html_join("", '<option value="{}">', zip(categories_in_use(DOMAIN)))
        return format_html(
            '{}<datalist id="categories">{}</datalist>', format_html_join("", box, boxes), options
        )


class CommunityForm(forms.Form):
    title = forms.CharField(label=_("Name"), max_length=MAX_TITLE)
    text = forms.CharField(
        label=_("Description"),
        help_text=_("Until it has members, these words find its related communities."),
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    categories = forms.Field(
        label=_("Category"),
        help_text=_("Pick one from the list, or type a new one."),
        required=False,
        widget=CategoriesInput,
    )
    language = forms.ChoiceField(label=_("Language"), required=False, widget=LongSelect)
    visibility = forms.ChoiceField(
        label=_("Who can join"),
        choices=VISIBILITIES,
        initial=Community.Visibility.PUBLIC,
        required=False,
        widget=forms.RadioSelect,
    )
    picture = PictureField(label=_("Picture"), size=PICTURE_SIZE, crop=True, required=False)
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    def __init__(self, *args: Any, community: Community | None = None) -> None:
        super().__init__(*args)
        languages = {"": _("Any language"), **dict(language_choices())}
        if community:
            self.initial = {
                name: getattr(community, name)
                for name in ("title", "text", "language", "visibility")
            }
            self.initial["categories"] = community.category_names()
            languages.setdefault(community.language, language_name(community.language))
            self.fields["visibility"].help_text = _CONSEQUENCES.get(community.visibility, "")
        self.fields["language"].choices = languages  # type: ignore[attr-defined]
        if not (community and community.picture):
            del self.fields["remove_picture"]

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())

    def clean_text(self) -> str:
        return self.cleaned_data["text"].replace("\r\n", "\n")

    def clean_visibility(self) -> str:
        unchanged = self.get_initial_for_field(self.fields["visibility"], "visibility")
        return self.cleaned_data["visibility"] or unchanged

    def clean_categories(self) -> list[str]:
        names = self.cleaned_data["categories"]
        if len(names) > MAX_CATEGORIES:
            raise forms.ValidationError(_("Choose at most %d categories.") % MAX_CATEGORIES)
        return [forms.CharField(max_length=MAX_CATEGORY).clean(name) for name in names]

    def details(self) -> dict[str, Any]:
        """The arguments of `create` and `edit`."""
        return {
            k: v for k, v in self.cleaned_data.items() if k not in ("picture", "remove_picture")
        }


class UsernameForm(forms.Form):
    username = forms.CharField(
        label=_("Username"),
        max_length=MAX_USERNAME,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


class OwnershipForm(forms.Form):
    reason = forms.CharField(
        label=_("Why you? Only staff read this."),
        max_length=MAX_REASON,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


class RatingForm(forms.Form):
    stars = forms.IntegerField(required=False)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Membership.Role.choices, coerce=int)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The values of a form that has no page of its own on which to show a mistake."""
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data
