"""Recognises `Authorization: Api-Key KEY` with one prepared query and one fast hash."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from commons.accounts.models import PersonalKey, User
from commons.accounts.sessions import FIELDS
from recommender.api.keys import SCHEME, presented_key, verified
from recommender.sql import compiled


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        """The key's user, and its prefix as `request.auth`."""
        if (key := presented_key(request)) is None:
            return None
        if (row := verified(key, _account)) is None:
            raise AuthenticationFailed(_("This key is wrong, or no longer works."))
        return User.from_db(DEFAULT_DB_ALIAS, FIELDS, row[1:]), key.partition(".")[0]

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
