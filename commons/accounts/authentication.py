"""Recognises `Authorization: Api-Key KEY` with one prepared query and one fast hash."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from commons.accounts.models import PersonalKey, User
from commons.accounts.sessions import FIELDS
from recommender.sql import compiled

SCHEME = "Api-Key"


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        """The key's user, and its prefix as `request.auth`."""
        scheme, _space, key = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != SCHEME.lower():
            return None
        key = key.strip()
        prefix = key.partition(".")[0]
        rows = _account(prefix=prefix) if key.isascii() and prefix.isalnum() else []
        hasher = PersonalKey.objects.key_generator.preferred_hasher
        if not rows or not constant_time_compare(rows[0][0], hasher.encode(key, "")):
            raise AuthenticationFailed(_("This key is wrong, or no longer works."))
        return User.from_db(DEFAULT_DB_ALIAS, FIELDS, rows[0][1:]), prefix

    def authenticate_header(self, request: Request) -> str:
        return SCHEME


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "apiKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": f"`{SCHEME} KEY`. Create a key in your settings.",
        }


@compiled
def _account(*, prefix: str) -> QuerySet[Any, Any]:
    usable = PersonalKey.objects.get_usable_keys().order_by()
    live = usable.filter(prefix=prefix, user__is_active=True, user__person__suspended=False)
    return live.values_list("hashed_key", *(f"user__{field}" for field in FIELDS))
