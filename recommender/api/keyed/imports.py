"""A third party's files, in and out. They need its read-write key."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.api.access import Grant, ManagerView
from recommender.api.staff.imports import (
    LISTED,
    ImportFileSerializer,
    ImportOptionsSerializer,
    ImportSerializer,
    accepted,
)
from recommender.importing import uploads
from recommender.models import Viewer, domain_of
from recommender.models.domain import require_staff

_ACCEPTED = {202: ImportSerializer}


class OwnImportsView(ManagerView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="A catalogue's latest imports",
        operation_id="catalogues_imports_list",
        responses=ImportSerializer(many=True),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        return Response(ImportSerializer(uploads.history(self.viewer)[:LISTED], many=True).data)

    @extend_schema(
        summary="Upload a file to a catalogue", request=ImportFileSerializer, responses=_ACCEPTED
    )
    def post(self, request: Request, catalogue: str) -> Response:
        asked = ImportFileSerializer().run_validation(request.data)
        return accepted(uploads.receive(self.viewer, catalogue, **asked))


class OwnImportView(ManagerView):
    @extend_schema(summary="One of a catalogue's imports", responses=ImportSerializer)
    def get(self, request: Request, catalogue: str, upload: int) -> Response:
        return Response(ImportSerializer(uploads.find(self.viewer, upload)).data)

    @extend_schema(
        summary="Preview it with other options",
        request=ImportOptionsSerializer,
        responses=_ACCEPTED,
    )
    def put(self, request: Request, catalogue: str, upload: int) -> Response:
        asked = ImportOptionsSerializer().run_validation(request.data)
        return accepted(uploads.preview(self.viewer, upload, **asked))

    @extend_schema(summary="Discard it, if it is waiting", responses={204: None})
    def delete(self, request: Request, catalogue: str, upload: int) -> Response:
        uploads.discard(self.viewer, upload)
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnConfirmView(ManagerView):
    @extend_schema(summary="Import it as it was previewed", request=None, responses=_ACCEPTED)
    def post(self, request: Request, catalogue: str, upload: int) -> Response:
        return accepted(uploads.confirm(self.viewer, upload))


class ExportView(ManagerView):
    def check_permissions(self, request: Request) -> None:
        """Staff need no key here, whichever catalogue it is."""
        if isinstance(request.auth, Grant):
            super().check_permissions(request)
        else:
            APIView.check_permissions(self, request)
            self.viewer, self.keyed = Viewer.of(request.user), False
            require_staff(self.viewer)
            self.domain = domain_of(self.kwargs["catalogue"])

    @extend_schema(
        summary="Every record of a kind, for staff or a read-write key",
        responses={(200, "text/csv"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, catalogue: str, kind: str) -> FileResponse:
        file, name = uploads.exported(self.viewer, catalogue, kind)
        return FileResponse(file, as_attachment=True, filename=name)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may ask for text/csv, though errors are JSON."""
        return super().perform_content_negotiation(request, force=True)
