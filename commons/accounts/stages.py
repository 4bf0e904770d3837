"""Apart from the adapter, which allauth may load before its own stages can be imported."""

from allauth.account.stages import EmailVerificationStage
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from commons.site.mail import NotSent


class FirstSignInStage(EmailVerificationStage):
    """A new account proves its address before its first sign-in.

    Accounts from before the site had mail are not locked out, and neither are staff when the mail
    server is down. Their addresses stay unverified until they follow a link.
    """

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        if user and (user.is_staff or user.last_login):
            return None, True
        try:
            return super().handle()
        except NotSent:
            message = _("The mail to verify your address could not be sent. Sign in to try again.")
            messages.error(self.request, message)
            raise ImmediateHttpResponse(redirect("account_login")) from None
