"""The OpenAPI schema, in which every endpoint's errors have the one shape that they really have."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

ERRORS = {
    "400": "The request breaks a rule. Nothing was changed.",
    "401": "The key is missing or wrong.",
    "403": "The key or the account may not do this.",
    "404": "It does not exist, or you may not see it.",
    "405": "The path does not take this method.",
    "406": "No answer has a type that `Accept` names.",
    "413": "The request is too large.",
    "415": "The body has a `Content-Type` that is not taken here.",
    "429": "Too many requests. Wait for as many seconds as `Retry-After` says.",
    "500": "The server failed.",
}


class ErrorDetailSerializer(serializers.Serializer):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence that says what to do.")
    attr = serializers.CharField(
        allow_null=True, help_text="The field at fault. In a batch, after its index: `3.user`."
    )


class ErrorSerializer(serializers.Serializer):
    type = serializers.CharField(help_text="validation_error, client_error or server_error.")
    errors = ErrorDetailSerializer(many=True)  # type: ignore[assignment]


class Schema(AutoSchema):
    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        own = super()._get_response_bodies(direction)
        errors = {
            code: self._get_response_for_code(
                OpenApiResponse(ErrorSerializer, about), code, ["application/json"]
            )
            for code, about in ERRORS.items()
            if code not in own
        }
        return own | errors


class Generator(SchemaGenerator):
    """Works the schema out once in each process: it is slow, and any visitor may ask for it."""

    def get_schema(self, request: Any = None, public: bool = False) -> dict[str, Any]:
        return _schema()


@cache
def _schema() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)
