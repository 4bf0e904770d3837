"""Reading and checking `Authorization: Api-Key KEY`, for any kind of key."""

from collections.abc import Callable
from typing import Any

from django.utils.crypto import constant_time_compare
from rest_framework.request import Request

from recommender.models import CatalogueKey

SCHEME = "Api-Key"


def presented_key(request: Request) -> str | None:
    scheme, _space, key = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return key.strip() if scheme.lower() == SCHEME.lower() else None


def verified(key: str, stored: Callable[..., list[tuple[Any, ...]]]) -> tuple[Any, ...] | None:
    """The row that `stored(prefix=…)` finds, if it starts with this key's hash."""
    prefix = key.partition(".")[0]
    rows = stored(prefix=prefix) if key.isascii() and prefix.isalnum() else []
    hasher = CatalogueKey.objects.key_generator.preferred_hasher
    return rows[0] if rows and constant_time_compare(rows[0][0], hasher.encode(key, "")) else None
