from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.views import APIView

from commons.accounts.authentication import KeyAuthentication
from commons.accounts.models import User, account_of
from commons.site.api import Paging, PersonalViewSet
from recommender.models import Viewer


class AccountView(APIView):
    @property
    def viewer(self) -> Viewer:
        return Viewer.of(self.request.user)

    @property
    def actor(self) -> User:
        return account_of(self.request)


@extend_schema(tags=["me"])
class OwnViewSet(PersonalViewSet, AccountView):
    """Something of the caller's own, which even reading needs a sign-in or a key for."""

    pagination_class = Paging
    lookup_url_kwarg = "person_id"
    lookup_value_converter = "int"

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not request.user.is_authenticated:
            raise exceptions.NotAuthenticated

    def require_session(self) -> None:
        """So that a leaked key can neither outlive its revocation nor destroy the account."""
        if isinstance(self.request.successful_authenticator, KeyAuthentication):
            raise exceptions.PermissionDenied(_("A key cannot do this. Sign in on the site."))
