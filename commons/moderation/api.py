from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.moderation import queue
from commons.moderation.actions import reports, suspending
from commons.moderation.models import MAX_NOTE, Report, Suspension
from commons.site.api import NamedPersonSerializer, Paging, bodiless, done
from commons.site.permissions import require_staff
from recommender.models import Item, Viewer


class ReportSerializer(serializers.Serializer):
    reason = serializers.ChoiceField(Report.Reason.choices)
    note = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
    created = serializers.DateTimeField(read_only=True)
    reporter = NamedPersonSerializer(
        read_only=True, allow_null=True, help_text="For staff only, and never for a course review."
    )


class CaseSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    kind = serializers.CharField(source="content.kind")
    author = NamedPersonSerializer(
        source="content.shown_author", allow_null=True, help_text="Null for a course review."
    )
    title = serializers.CharField(source="content.title")
    text = serializers.CharField(source="content.text")
    url = serializers.CharField(source="content.url")
    reports = ReportSerializer(many=True)


class SuspensionSerializer(serializers.Serializer):
    person = NamedPersonSerializer(read_only=True)
    issuer = NamedPersonSerializer(read_only=True, allow_null=True)
    reason = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
    created = serializers.DateTimeField(read_only=True)


class Queue(generics.GenericAPIView):
    queryset = Report.objects.none()
    serializer_class = CaseSerializer
    pagination_class = Paging

    def cases(self, item: Item | None = None) -> Response:
        viewer = Viewer.of(self.request.user)
        cases = queue.cases(viewer, self.paginate_queryset(queue.waiting(viewer, item)) or [])
        return self.get_paginated_response(CaseSerializer(cases, many=True).data)


class ReportViewSet(viewsets.ViewSetMixin, Queue):
    lookup_url_kwarg = "report_id"
    lookup_value_converter = "int"

    @extend_schema(summary="Every waiting report, for staff")
    def list(self, request: Request) -> Response:
        require_staff(request.user)
        return self.cases()

    @bodiless("Keep what was reported")
    @action(["POST"], detail=True)
    def dismiss(self, request: Request, report_id: int) -> Response:
        reports.dismiss(account_of(request), report_id)
        return done()

    @bodiless("Delete what was reported")
    @action(["POST"], detail=True)
    def uphold(self, request: Request, report_id: int) -> Response:
        reports.delete_reported(account_of(request), report_id)
        return done()


class SuspensionViewSet(viewsets.GenericViewSet):
    queryset = Suspension.objects.latest_first()
    serializer_class = SuspensionSerializer
    pagination_class = Paging
    lookup_url_kwarg = "person_id"
    lookup_value_converter = "int"

    @extend_schema(summary="Who is suspended, for staff")
    def list(self, request: Request) -> Response:
        require_staff(request.user)
        page = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(SuspensionSerializer(page, many=True).data)

    @extend_schema(summary="Suspend a person from the whole site")
    def update(self, request: Request, person_id: int) -> Response:
        reason = SuspensionSerializer().run_validation(request.data)["reason"]
        suspending.suspend(account_of(request), person_id, reason)
        return Response(SuspensionSerializer(self.get_queryset().get(person=person_id)).data)

    @extend_schema(summary="Lift a suspension")
    def destroy(self, request: Request, person_id: int) -> Response:
        suspending.lift(account_of(request), person_id)
        return done()
