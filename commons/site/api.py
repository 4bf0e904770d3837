"""What the endpoints of several apps share."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.response import Response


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
