"""Refusals, in the API's one error format."""

from typing import Any

from drf_standardized_errors.handler import ExceptionHandler
from rest_framework import exceptions

from recommender.errors import Forbidden, Refused, Unknown


class RefusalHandler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, Unknown):
            return exceptions.NotFound(str(exc))
        if isinstance(exc, Forbidden):
            request = self.context["request"]
            if request and not request.user.is_authenticated:
                refusal: Any = exceptions.NotAuthenticated()
                refusal.auth_header = self.context["view"].get_authenticate_header(request)
                return refusal
            return exceptions.PermissionDenied(str(exc))
        if isinstance(exc, Refused):
            return exceptions.ValidationError({"non_field_errors": [str(exc)]})
        return super().convert_known_exceptions(exc)

    def format_exception(self, exc: exceptions.APIException) -> dict[str, Any]:
        """A message may quote half a surrogate pair, which JSON can send but UTF-8 cannot hold."""
        body = super().format_exception(exc)
        for error in body["errors"]:
            error["detail"] = error["detail"].encode(errors="replace").decode()
        return body
