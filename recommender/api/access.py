"""Who may ask about a catalogue. The site's own are as open as its pages; others need their key."""

from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from recommender.api import usage
from recommender.api.keys import SCHEME, presented_key, verified
from recommender.models import (
    ANONYMOUS,
    DOMAINS,
    Catalogue,
    CatalogueKey,
    Domain,
    Viewer,
    domain_of,
)
from recommender.models.domain import require_staff
from recommender.sql import compiled


class Grant(NamedTuple):
    """What a catalogue's key opens. It is the `request.auth` of a request that shows one."""

    catalogue: str
    can_write: bool
    prefix: str
    requests_per_minute: int | None


class CatalogueKeyAuthentication(BaseAuthentication):
    """Knows a key only at the endpoints of its own catalogue."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, Grant] | None:
        name, key = request.parser_context["kwargs"]["catalogue"], presented_key(request)
        row = verified(key, _key) if key and name not in DOMAINS else None
        return (AnonymousUser(), Grant(*row[1:])) if row and row[1] == name else None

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


class StaffView(APIView):
    viewer: Viewer

    def check_permissions(self, request: Request) -> None:
        """Before the body is read."""
        super().check_permissions(request)
        self.viewer = Viewer.of(request.user)
        require_staff(self.viewer)


class CatalogueView(APIView):
    """An endpoint below `catalogues/C/`."""

    authentication_classes = [CatalogueKeyAuthentication, *APIView.authentication_classes]
    # Set where a POST only asks, or reports a click.
    read_only_keys = False
    domain: Domain
    viewer: Viewer
    # Whether the catalogue's own key was shown.
    keyed: bool

    def check_permissions(self, request: Request) -> None:
        grant = request.auth if isinstance(request.auth, Grant) else None
        self.keyed = grant is not None
        if grant is None:
            super().check_permissions(request)
        self.domain = domain_of(self.kwargs["catalogue"])
        if grant is None:
            self.viewer = Viewer.of(request.user)
            if self.domain.key not in DOMAINS:
                self.permission_denied(request, _("This catalogue needs a key of its own."))
        elif grant.can_write:
            self.viewer = Viewer(None, manages=self.domain.key)
        elif request.method in SAFE_METHODS or self.read_only_keys:
            self.viewer = ANONYMOUS
        else:
            self.permission_denied(request, _("This key can only read."))

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(request.auth, Grant):
            asks = request.method in SAFE_METHODS or self.read_only_keys
            column = "refused" if response.status_code >= 400 else "reads" if asks else "writes"
            usage.count(request.auth.catalogue, column)
        return super().finalize_response(request, response, *args, **kwargs)


class KeyedView(CatalogueView):
    """An endpoint that only a third party's catalogue has."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not self.keyed:
            self.permission_denied(request, _("The site’s own catalogues do not offer this."))


class ManagerView(KeyedView):
    """One that needs the read-write key even to read."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not self.viewer.manages:
            self.permission_denied(request, _("This needs a read-write key."))


@compiled
def _key(*, prefix: str) -> QuerySet[Any, Any]:
    usable = CatalogueKey.objects.get_usable_keys().order_by()
    usable = usable.filter(catalogue__state=Catalogue.State.OPEN).exclude(
        catalogue__owner__suspended=True
    )
    return usable.filter(prefix=prefix).values_list(
        "hashed_key", "catalogue__key", "can_write", "prefix", "catalogue__requests_per_minute"
    )
