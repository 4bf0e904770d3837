"""The workflows that a catalogue offers."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.flexrecs import library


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


class WorkflowsView(CatalogueView):
    @extend_schema(summary="A catalogue's workflows", responses=OfferedWorkflowsSerializer)
    def get(self, request: Request, catalogue: str) -> Response:
        """Each with what a page needs to draw its menus and sliders."""
        results = [
            {
                **workflow.model_dump(include={"name", "title", "description", "subjects"}),
                "parameters": [
                    {"name": name, **parameter.model_dump()}
                    for name, parameter in workflow.parameters.items()
                ],
            }
            for workflow in library.workflows(self.domain).values()
        ]
        return Response({"results": results})
