"""django-allauth's forms, in the site's words and under its rules, and the site's own."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from commons.accounts import actions
from commons.accounts.adapter import USERNAME_RULE
from commons.accounts.models import AdministratorLink, ClaimLink, Invitation, User
from commons.content.countries import country_choices
from commons.content.menus import LongSelect
from commons.site.forms import as_field_error
from recommender.models.people import AGE_BANDS, MAX_NAME
from recommender.tenants.keys import MAX_KEY_NAME

SignUpLink = Invitation | AdministratorLink | ClaimLink

MAX_ADDRESS = 254
PASSWORD_RULE = _("At least 8 characters. Not only digits, a common password or your username.")
UNSAID = ("", _("Prefer not to say"))
# A field's label and help.
WORDING: dict[str, tuple[Any, Any]] = {
    "login": (_("Username or e-mail address"), ""),
    "username": (_("Username"), USERNAME_RULE),
    "email": (_("E-mail address"), ""),
    "password": (_("Password"), ""),
    "remember": (_("Keep me signed in"), ""),
    "oldpassword": (_("Current password"), ""),
    "password1": (_("New password"), PASSWORD_RULE),
    "password2": (_("New password, again"), ""),
}


class Worded(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = WORDING.get(name, (field.label, field.help_text))
            field.widget.attrs.pop("placeholder", None)
        if "email" in self.fields:
            self.fields["email"].validators.append(MaxLengthValidator(MAX_ADDRESS))


class SignInForm(Worded, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")


class SignUpForm(Worded, allauth.SignupForm):
    def __init__(self, *args: Any, link: SignUpLink | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.link = link
        self.fields["username"].widget.attrs.update(maxlength=30, autocapitalize="none")
        self.fields["password1"].label = _("Password")
        if isinstance(link, Invitation) and link.email:
            self.fields["email"].initial, self.fields["email"].disabled = link.email, True

    def clean_email(self) -> str:
        if self.link is None:
            with as_field_error():
                actions.require_accepted_address(self.cleaned_data["email"])
        email = super().clean_email()
        # Others are told by mail, which may not work yet when the site is being set up.
        if self.account_already_exists and isinstance(self.link, AdministratorLink):
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, request: HttpRequest) -> User:
        username, email, password = (
            self.cleaned_data[name] for name in ("username", "email", "password1")
        )
        if isinstance(self.link, AdministratorLink):
            return actions.create_first_administrator(username, email, password, self.link)
        if isinstance(self.link, ClaimLink):
            return actions.sign_up_to_claim(username, email, password, self.link)
        return actions.sign_up(username, email, password, self.link)


class AddEmailForm(Worded, allauth.AddEmailForm):
    def clean_email(self) -> str:
        email = super().clean_email()
        with as_field_error():
            actions.require_accepted_address(email)
        # With mail, the address goes to whoever verifies it.
        if not settings.HAS_MAIL and filter_users_by_email(email):
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        if settings.HAS_MAIL:
            return super().save(request)
        address = actions.replace_address(self.user, self.cleaned_data["email"])
        messages.success(request, _("Your address is changed."))
        return address


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):
    pass


class ConfirmPasswordForm(Worded, allauth.ReauthenticateForm):
    pass


class AskForResetForm(Worded, allauth.ResetPasswordForm):
    pass


class NewPasswordForm(Worded, allauth.ResetPasswordKeyForm):
    pass


class ProfileForm(forms.Form):
    name = forms.CharField(
        label=_("Display name"),
        max_length=MAX_NAME,
        help_text=_("What other people see. They never see your e-mail address."),
        widget=forms.TextInput(attrs={"autocomplete": "name"}),
    )
    country = forms.ChoiceField(
        label=_("Country (optional)"),
        required=False,
        choices=lambda: [UNSAID, *country_choices()],
        widget=LongSelect,
    )
    languages = forms.CharField(
        label=_("Languages (optional)"),
        required=False,
        max_length=300,
        help_text=_("With commas between them, such as English, Português."),
    )
    age_band = forms.ChoiceField(
        label=_("Age (optional)"),
        required=False,
        choices=[UNSAID, *((band, band.replace("-", "–")) for band in AGE_BANDS)],
        help_text=_("Your country, languages and age show on your profile."),
    )
    opted_out = forms.BooleanField(
        label=_("Leave me out of search and “People like you”"),
        required=False,
        help_text=_(
            "Nobody finds you by name or has you suggested. You still get suggestions yourself."
        ),
    )

    def clean_languages(self) -> list[str]:
        with as_field_error():
            return actions.read_languages([self.cleaned_data["languages"]])


class KeyForm(forms.Form):
    name = forms.CharField(
        label=_("What is the key for?"),
        max_length=MAX_KEY_NAME,
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )


class DeleteAccountForm(ConfirmPasswordForm):
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))


class InvitationForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail address (optional)"),
        required=False,
        max_length=MAX_ADDRESS,
        help_text=_("With an address, the invitation works only for that address."),
        widget=forms.EmailInput(attrs={"autocomplete": "off"}),
    )

    def clean_email(self) -> str:
        email = self.cleaned_data["email"]
        if email and filter_users_by_email(email):
            raise forms.ValidationError(_("Someone with this address already has an account."))
        return email
