"""Refusals, in the API's one error format."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.utils.translation import gettext as _
from drf_standardized_errors.handler import ExceptionHandler
from rest_framework import exceptions

from recommender.api.limits import count_refusal
from recommender.errors import Forbidden, Refused, StorageDown, TooFast, Unknown
from recommender.importing.quotas import OverQuota
from recommender.intake.rows import BadBatch


class TooLarge(exceptions.APIException):
    status_code, default_code = 413, "too_large"


class RefusalHandler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        request, view = self.context["request"], self.context["view"]
        assert request is not None
        if too_many := count_refusal(request, view):
            return too_many
        if isinstance(exc, Unknown):
            return exceptions.NotFound(str(exc))
        if isinstance(exc, Forbidden):
            if not (request.user.is_authenticated or request.auth):
                refusal: Any = exceptions.NotAuthenticated()
                refusal.auth_header = view.get_authenticate_header(request)
                return refusal
            return exceptions.PermissionDenied(str(exc))
        if isinstance(exc, TooFast):
            throttled: Any = exceptions.Throttled(detail=str(exc))
            throttled.wait = exc.wait
            return throttled
        if isinstance(exc, BadBatch):
            faults = exc.faults.items()
            return exceptions.ValidationError(
                {place: [exceptions.ErrorDetail(text, code)] for place, (code, text) in faults}
            )
        if isinstance(exc, OverQuota):
            return exceptions.PermissionDenied(str(exc), "over_quota")
        if isinstance(exc, RequestDataTooBig):
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20
            return TooLarge(_("A request holds at most %g MB besides its files. Split it.") % most)
        # Such as a thousand parameters, or JSON that is nested a thousand deep.
        if isinstance(exc, SuspiciousOperation | RecursionError):
            return exceptions.ParseError(_("The request has too many parts, or a malformed one."))
        if isinstance(exc, StorageDown):
            away: Any = exceptions.APIException(exc.advice, "storage_unavailable")
            away.status_code, away.wait = 503, exc.retry_after
            return away
        if isinstance(exc, Refused):
            return exceptions.ValidationError({"non_field_errors": [str(exc)]})
        return super().convert_known_exceptions(exc)

    def format_exception(self, exc: exceptions.APIException) -> dict[str, Any]:
        """A message may quote half a surrogate pair, which JSON can send but UTF-8 cannot hold."""
        body = super().format_exception(exc)
        for error in body["errors"]:
            error["detail"] = error["detail"].encode(errors="replace").decode()
        return body
