"""Who may ask about a catalogue. The site's own are as open as its pages; others need their key."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.views import APIView

from recommender.api.keys import SCHEME, presented_key, verified
from recommender.models import DOMAINS, CatalogueKey, Domain, domain_of
from recommender.sql import compiled


class CatalogueKeyAuthentication(BaseAuthentication):
    """Knows a key only at the endpoints of its own catalogue. `request.auth` is then its Domain."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Domain] | None:
        name, key = request.parser_context["kwargs"]["catalogue"], presented_key(request)
        row = verified(key, _key) if key and name not in DOMAINS else None
        return (AnonymousUser(), domain_of(name)) if row and row[1] == name else None

    def authenticate_header(self, request: Request) -> str:
        return SCHEME


class CatalogueKeyScheme(OpenApiAuthenticationExtension):
    target_class = CatalogueKeyAuthentication
    name = "catalogueKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = f"`{SCHEME} KEY`, from `socialsite api_key NAME --catalogue C`."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }


class CatalogueView(APIView):
    """An endpoint below `catalogues/C/`."""

    authentication_classes = [CatalogueKeyAuthentication, *APIView.authentication_classes]
    domain: Domain

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        self.domain = domain_of(self.kwargs["catalogue"])
        if self.domain.key not in DOMAINS and not isinstance(request.auth, Domain):
            self.permission_denied(request, _("This catalogue needs a key of its own."))


@compiled
def _key(*, prefix: str) -> QuerySet[Any, Any]:
    usable = CatalogueKey.objects.get_usable_keys().order_by()
    return usable.filter(prefix=prefix).values_list("hashed_key", "catalogue__key")
