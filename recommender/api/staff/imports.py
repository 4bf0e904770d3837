from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import StaffView
from recommender.importing import uploads
from recommender.importing.kinds import home_of
from recommender.models import Upload

LISTED = 100


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string"}})
class TextsField(serializers.JSONField):
    """An object of strings, which a multipart form sends as JSON text."""

    def to_internal_value(self, data: Any) -> dict[str, str]:
        texts = serializers.DictField(child=serializers.CharField(allow_blank=True))
        return dict(texts.run_validation(super().to_internal_value(data)))


class ImportOptionsSerializer(serializers.Serializer):
    columns = TextsField(default=dict, help_text='The header of each field, or "" for none.')
    given = TextsField(default=dict, help_text='For the whole file: `{"term": "Fall 2019"}`.')


class ImportFileSerializer(ImportOptionsSerializer):
    file = serializers.FileField()
    kind = serializers.CharField(max_length=50)
    dry_run = serializers.BooleanField(
        default=False, help_text="Preview, and wait to be confirmed."
    )


class NewImportSerializer(ImportFileSerializer):
    catalogue = serializers.CharField(
        max_length=50, default="", help_text="Needed for a kind that every catalogue takes."
    )

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if not (catalogue := asked["catalogue"] or home_of(asked["kind"])):
            raise serializers.ValidationError({"catalogue": self.error_messages["required"]})
        return asked | {"catalogue": catalogue}


class ImportCountSerializer(serializers.Serializer):
    kind = serializers.CharField()
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()


class LeftOutSerializer(serializers.Serializer):
    reason = serializers.CharField()
    rows = serializers.IntegerField()


class ImportSummarySerializer(serializers.Serializer):
    counts = ImportCountSerializer(many=True)
    ignored_columns = serializers.ListField(child=serializers.CharField())
    duplicate_rows = serializers.IntegerField()
    left_out = LeftOutSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())


class ImportProgressSerializer(serializers.Serializer):
    what = serializers.CharField()
    done = serializers.IntegerField()
    total = serializers.IntegerField()


class ImportSerializer(ImportOptionsSerializer):
    id = serializers.IntegerField()
    catalogue = serializers.CharField()
    kind = serializers.CharField()
    name = serializers.CharField()
    size = serializers.IntegerField()
    created = serializers.DateTimeField()
    state = serializers.CharField(help_text=", ".join(Upload.State.values))
    progress = ImportProgressSerializer(allow_null=True)
    error = serializers.CharField()
    summary = ImportSummarySerializer(allow_null=True)
    headers = serializers.ListField(child=serializers.CharField())
    first_rows = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The fields' names, then the first rows as they were understood.",
    )

    def to_representation(self, upload: Upload) -> dict[str, Any]:
        derived = {
            "catalogue": upload.catalogue.key,
            "progress": upload.progress,
            "summary": upload.summary or None,
            "headers": [name for name, _samples in upload.layout.get("headers", [])],
            "columns": upload.mapping,
        }
        return super().to_representation(vars(upload) | derived)


def accepted(upload: Upload) -> Response:
    return Response(ImportSerializer(upload).data, status.HTTP_202_ACCEPTED)


class ImportsView(StaffView):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="The latest imports, for staff", responses=ImportSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(ImportSerializer(uploads.history(self.viewer)[:LISTED], many=True).data)

    @extend_schema(
        summary="Upload a file to import or to preview",
        request=NewImportSerializer,
        responses={202: ImportSerializer},
    )
    def post(self, request: Request) -> Response:
        asked = NewImportSerializer().run_validation(request.data)
        return accepted(uploads.receive(self.viewer, asked.pop("catalogue"), **asked))


class ImportView(StaffView):
    @extend_schema(summary="An import's progress and outcome", responses=ImportSerializer)
    def get(self, request: Request, upload: int) -> Response:
        return Response(ImportSerializer(uploads.find(self.viewer, upload)).data)

    @extend_schema(
        summary="Preview a waiting file with other options",
        request=ImportOptionsSerializer,
        responses={202: ImportSerializer},
    )
    def put(self, request: Request, upload: int) -> Response:
        asked = ImportOptionsSerializer().run_validation(request.data)
        return accepted(uploads.preview(self.viewer, upload, **asked))

    @extend_schema(summary="Discard a waiting file", responses={204: None})
    def delete(self, request: Request, upload: int) -> Response:
        uploads.discard(self.viewer, upload)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ConfirmImportView(StaffView):
    @extend_schema(
        summary="Import a file as it was previewed", request=None, responses={202: ImportSerializer}
    )
    def post(self, request: Request, upload: int) -> Response:
        return accepted(uploads.confirm(self.viewer, upload))
