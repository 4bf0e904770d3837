"""Where django-allauth follows the site's settings."""

import re
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from commons.accounts.actions.claiming import announce_offers
from commons.site.mail import NotSent, send_mail
from commons.site.models import SiteSettings

# No @, which would pass for an address, and no letters that look like other letters.
USERNAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,29}")
USERNAME_RULE = _("Up to 30 letters (a to z), digits, dots, hyphens or underscores.")


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("The address or the password is wrong."),
        "username_password_mismatch": _("The username or the password is wrong."),
        "email_taken": _("Another account has this address."),
        "username_taken": _("This username is taken."),
        "too_many_login_attempts": _("Too many failed attempts. Try again in five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return SiteSettings.of(request).open_for_sign_up

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not USERNAME.fullmatch(username):
            raise ValidationError(
                _("Start with a letter or a digit, and use no spaces, accents or other signs.")
            )
        return super().clean_username(username, shallow)

    def can_delete_email(self, email_address: Any) -> bool:
        """An account keeps at least one address."""
        others = email_address.user.emailaddress_set.exclude(pk=email_address.pk)
        return others.exists() and super().can_delete_email(email_address)

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        if confirmed := super().confirm_email(request, email_address):
            announce_offers(email_address.user)
        return confirmed

    def get_login_stages(self) -> list[str]:
        theirs = "allauth.account.stages.EmailVerificationStage"
        ours = {theirs: "commons.accounts.stages.FirstSignInStage"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            send_mail(template_prefix, email, context)
        except NotSent:
            # Or the next attempt would be skipped as a repeat, and pass for sent.
            ratelimit.clear(self.request, action="confirm_email", key=email.lower())
            raise
