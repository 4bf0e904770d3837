"""What every template knows about the site."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from commons.site.models import SiteSettings


def site_settings(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that a fragment which does not name the site does not read its row."""
    return {
        "site_settings": SimpleLazyObject(lambda: SiteSettings.of(request)),
        "has_mail": settings.HAS_MAIL,
    }
