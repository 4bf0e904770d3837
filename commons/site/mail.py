"""Mail in the site's name. A mail that was not sent is always reported."""

import logging
from email.utils import formataddr, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from commons.site.models import SiteSettings
from recommender.errors import Refused

logger = logging.getLogger(__name__)


class NotSent(Refused):
    """The site has no mail server, or the server did not take the mail."""


def send_mail(
    template: str, to: str, context: dict[str, Any], headers: dict[str, str] | None = None
) -> None:
    """Send `<template>_subject.txt` and `<template>_message.txt`. Call it outside a transaction."""
    if not settings.HAS_MAIL:
        raise NotSent(_("This site does not send mail."))
    site = SiteSettings.current()
    context = context | {"site_settings": site, "current_site": site}
    subject = render_to_string(f"{template}_subject.txt", context)
    sender, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    message = EmailMessage(
        _one_line(f"[{site.name}] {subject}"),
        render_to_string(f"{template}_message.txt", context).strip(),
        formataddr((_one_line(sender or site.name), address)),
        [to],
        headers=headers,
    )
    try:
        message.send()
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors.
        logger.error("A mail could not be sent. Check EMAIL_URL: %r", error)
        raise NotSent(_("The mail could not be sent. Try again later, or tell staff.")) from None


def _one_line(text: str) -> str:
    return " ".join(text.split())
