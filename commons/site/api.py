"""What the endpoints of several apps share."""

from typing import Any, TypeVar

from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

S = TypeVar("S", bound=serializers.Serializer)


class PersonalViewSet(viewsets.GenericViewSet):
    """Its answers depend on who asks, so no cache may keep them."""

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    def given(self, shape: type[S]) -> S:
        request = self.request
        # Partial, or a form without a box would switch that choice off.
        serializer = shape(
            data=request.query_params if request.method in ("GET", "HEAD") else request.data,
            partial=request.method == "PATCH",
        )
        serializer.is_valid(raise_exception=True)
        return serializer


class Paging(LimitOffsetPagination):
    default_limit = 50
    max_limit = 200


class NamedPersonSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")


def done() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)


def bodiless(summary: str) -> Any:
    """Documents an endpoint that takes no body and answers `done()`."""
    return extend_schema(summary=summary, request=None, responses={204: None})
