"""The workbench, for staff: trying a draft, publishing it, and its versions."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import StaffView
from recommender.api.staff.evaluations import WorkflowDraftSerializer
from recommender.flexrecs import actions, drafts, history, library
from recommender.flexrecs.inspecting import inspect
from recommender.flexrecs.standard import reference
from recommender.models import Domain, domain_of


class TryWorkflowSerializer(WorkflowDraftSerializer):
    run = serializers.BooleanField(default=False, help_text="Also run it, as yourself.")
    item = serializers.CharField(default="", allow_blank=True, help_text="The key to run it for.")


class StepRowsSerializer(serializers.Serializer):
    columns = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField())
    count = serializers.IntegerField()
    rough = serializers.BooleanField(help_text="It has at least `count` people, who are not shown.")
    seconds = serializers.FloatField()


class TriedItemSerializer(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField()
    score = serializers.FloatField()
    reason = serializers.CharField()


class WorkflowTrialSerializer(serializers.Serializer):
    items = TriedItemSerializer(many=True)
    total = serializers.IntegerField()
    too_few = serializers.BooleanField()
    seconds = serializers.FloatField()
    steps = serializers.DictField(child=StepRowsSerializer())


class WorkflowNodeSerializer(serializers.Serializer):
    name = serializers.CharField()
    operator = serializers.CharField()
    inputs = serializers.ListField(child=serializers.CharField())


class InspectionSerializer(serializers.Serializer):
    error = serializers.CharField(help_text="Blank if it has no fault.")
    step = serializers.CharField(help_text="The step at fault, if one is.")
    graph = WorkflowNodeSerializer(many=True)
    sql = serializers.CharField()
    trial = WorkflowTrialSerializer(allow_null=True)


class RevisionSerializer(serializers.Serializer):
    revision = serializers.CharField(
        default="", allow_blank=True, help_text="As you last read it. Blank for a new name."
    )


class PublishWorkflowSerializer(RevisionSerializer):
    source = serializers.CharField(trim_whitespace=False)  # type: ignore[assignment]


class WorkflowVersionSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    catalogue = serializers.CharField(help_text="Blank if it is for every catalogue.")
    published = serializers.BooleanField()
    created = serializers.DateTimeField()
    source = serializers.CharField()  # type: ignore[assignment]
    difference = serializers.ListField(child=serializers.CharField(), help_text="A unified diff.")


class StoredWorkflowSerializer(serializers.Serializer):
    name = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    revision = serializers.CharField(help_text="Send it with a change. Blank if it is withdrawn.")
    versions = WorkflowVersionSerializer(many=True)


class ExposedRelationSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="Types, by name.")


class WorkbenchView(StaffView):
    domain: Domain

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        self.domain = domain_of(self.kwargs["catalogue"])

    def seen(self, name: str) -> actions.Seen:
        sent = RevisionSerializer().run_validation(self.request.data)
        return actions.Seen(self.domain.key, name, sent["revision"])

    def stored(self, name: str, code: int = status.HTTP_200_OK) -> Response:
        found: dict[str, Any] = {
            "name": name,
            "source": history.standing(self.domain, name).workflow.source,
            "revision": library.revision(self.domain, name),
            "versions": [
                vars(version) | {"difference": lines}
                for version, lines in history.changes(self.domain, name)
            ],
        }
        return Response(StoredWorkflowSerializer(found).data, code)


class RelationsView(WorkbenchView):
    @extend_schema(
        summary="What workflows can read", responses=ExposedRelationSerializer(many=True)
    )
    def get(self, request: Request, catalogue: str) -> Response:
        return Response(ExposedRelationSerializer(reference(self.domain), many=True).data)


class TryView(WorkbenchView):
    @extend_schema(
        summary="Check a draft workflow, or run it",
        request=TryWorkflowSerializer,
        responses=InspectionSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        sent = TryWorkflowSerializer().run_validation(request.data)
        found = inspect(self.viewer, self.domain, sent.pop("source"), **sent)
        graph = drafts.graph(found.workflow) if found.workflow else []
        return Response(InspectionSerializer(vars(found) | {"graph": graph}).data)


class PublishView(WorkbenchView):
    @extend_schema(
        summary="Publish a workflow",
        request=PublishWorkflowSerializer,
        responses={201: StoredWorkflowSerializer},
    )
    def post(self, request: Request, catalogue: str) -> Response:
        sent = PublishWorkflowSerializer().run_validation(request.data)
        version = actions.publish(self.viewer, sent["source"], catalogue, sent["revision"])
        return self.stored(version.name, status.HTTP_201_CREATED)


class StoredView(WorkbenchView):
    @extend_schema(summary="A workflow's text and versions", responses=StoredWorkflowSerializer)
    def get(self, request: Request, catalogue: str, workflow: str) -> Response:
        return self.stored(workflow)


class RestoreView(WorkbenchView):
    @extend_schema(
        summary="Go back to a version",
        request=RevisionSerializer,
        responses=StoredWorkflowSerializer,
    )
    def post(self, request: Request, catalogue: str, workflow: str, version: int) -> Response:
        actions.restore(self.viewer, version, self.seen(workflow))
        return self.stored(workflow)


class WithdrawView(WorkbenchView):
    @extend_schema(
        summary="Withdraw a workflow",
        request=RevisionSerializer,
        responses=StoredWorkflowSerializer,
    )
    def post(self, request: Request, catalogue: str, workflow: str) -> Response:
        actions.withdraw_seen(self.viewer, self.seen(workflow))
        return self.stored(workflow)
