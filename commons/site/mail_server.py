"""Reads the mail variables for the settings. A bad value gets a message that names it."""

from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def server_settings(url: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = environ.Env.email_url_config(url or "dummymail://")
    except (ImproperlyConfigured, ValueError):
        config = {}
    if not config or (url.startswith("smtp") and not config["EMAIL_HOST"]):
        # The message leaves the URL out, because it may hold a password.
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.")
    return config


def from_address(given: str, site_url: str) -> str:
    if not given:
        return f"noreply@{urlsplit(site_url).hostname or 'localhost'}"
    if "@" not in parseaddr(given)[1]:
        raise ImproperlyConfigured("SOCIALSITE_FROM_EMAIL must look like hello@example.org.")
    return given
