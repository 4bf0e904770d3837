"""The workflows that a catalogue offers."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView, ManagerView
from recommender.api.staff.workbench import ExposedRelationSerializer
from recommender.flexrecs import actions, library
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.standard import reference


class WorkflowParameterSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="Give it as `param.NAME`.")
    type = serializers.CharField(help_text="choice, number, boolean, text or item.")
    label = serializers.CharField()  # type: ignore[assignment]
    help = serializers.CharField()
    default = serializers.JSONField()
    options = serializers.DictField(required=False, help_text="A choice's labels, by value.")
    min = serializers.FloatField(required=False)
    max = serializers.FloatField(required=False)
    step = serializers.FloatField(required=False)


class OfferedWorkflowSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="Run it with `method=workflow:NAME`.")
    title = serializers.CharField()
    description = serializers.CharField()
    subjects = serializers.ListField(
        child=serializers.CharField(),
        help_text="`person` for `recommendations/`, and `item` for `related/`.",
    )
    parameters = WorkflowParameterSerializer(many=True)


class OfferedWorkflowsSerializer(serializers.Serializer):
    results = OfferedWorkflowSerializer(many=True)


class WorkflowSourceSerializer(serializers.Serializer):
    source = serializers.CharField(trim_whitespace=False, help_text="YAML or JSON.")  # type: ignore[assignment]


class WorkflowsView(CatalogueView):
    @extend_schema(
        summary="A catalogue's workflows",
        operation_id="catalogues_workflows_retrieve",
        responses=OfferedWorkflowsSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Each with what a page needs to draw its menus and sliders."""
        return Response({"results": [*map(_offered, library.workflows(self.domain).values())]})

    @extend_schema(
        summary="Add a workflow, or replace the one of its name",
        request=WorkflowSourceSerializer,
        responses={201: OfferedWorkflowSerializer},
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """With a read-write key. Staff use the workbench, which guards against lost edits."""
        if not self.keyed:
            self.permission_denied(request, _("This needs a read-write key."))
        source = WorkflowSourceSerializer().run_validation(request.data)["source"]
        name = actions.publish(self.viewer, source, catalogue).name
        return Response(_offered(library.find(self.domain, name)), status.HTTP_201_CREATED)


class WorkflowView(ManagerView):
    @extend_schema(
        summary="A workflow's text",
        operation_id="catalogues_workflow_source",
        responses=WorkflowSourceSerializer,
    )
    def get(self, request: Request, catalogue: str, workflow: str) -> Response:
        return Response({"source": library.find(self.domain, workflow).source})

    @extend_schema(summary="Withdraw a workflow that you added", responses={204: None})
    def delete(self, request: Request, catalogue: str, workflow: str) -> Response:
        actions.withdraw(self.viewer, catalogue, workflow)
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnRelationsView(ManagerView):
    @extend_schema(
        summary="What a catalogue's workflows can read",
        responses=ExposedRelationSerializer(many=True),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        return Response(ExposedRelationSerializer(reference(self.domain), many=True).data)


def _offered(workflow: Workflow) -> dict[str, object]:
    parameters = [{"name": name, **its.model_dump()} for name, its in workflow.parameters.items()]
    facts = workflow.model_dump(include={"name", "title", "description", "subjects"})
    return facts | {"parameters": parameters}
