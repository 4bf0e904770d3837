from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.algorithms.evaluation import SPLITS, Measurement
from recommender.evaluation import actions
from recommender.evaluation.measuring import DEFAULT_METHODS
from recommender.models import Job, Viewer
from recommender.models.domain import require_staff


class MeasurementSerializer(serializers.Serializer):
    method = serializers.CharField()
    metric = serializers.CharField()
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class WorkflowDraftSerializer(serializers.Serializer):
    source = serializers.CharField(trim_whitespace=False, help_text="YAML or JSON.")  # type: ignore[assignment]
    parameters = serializers.DictField(child=serializers.CharField(allow_blank=True), default=dict)


class EvaluationSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    catalogue = serializers.CharField(max_length=50)
    methods = serializers.ListField(
        child=serializers.CharField(max_length=60), max_length=50, default=list(DEFAULT_METHODS)
    )
    split = serializers.ChoiceField(SPLITS, default=SPLITS[0])
    draft = WorkflowDraftSerializer(
        default=None, allow_null=True, help_text="A workflow to score as the method `draft`."
    )
    created = serializers.DateTimeField(read_only=True)
    state = serializers.CharField(read_only=True, help_text="queued, running, done or failed.")
    error = serializers.CharField(read_only=True)
    notes = serializers.ListField(child=serializers.CharField(), read_only=True)
    results = MeasurementSerializer(many=True, read_only=True)

    def to_representation(self, job: Job) -> dict[str, Any]:
        own = {"id": job.pk, "catalogue": job.catalogue.key, "state": job.state, "error": job.error}
        rows = [Measurement(*row) for row in job.result.get("rows", [])]
        found = {"notes": job.result.get("notes", []), "results": rows}
        return super().to_representation(job.arguments | own | found)


class EvaluationsView(APIView):
    @extend_schema(
        summary="The last few evaluations, for staff", responses=EvaluationSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        recent = actions.recent(Viewer.of(request.user))
        return Response(EvaluationSerializer(recent, many=True).data)

    @extend_schema(
        summary="Start an evaluation",
        request=EvaluationSerializer,
        responses={202: EvaluationSerializer},
    )
    def post(self, request: Request) -> Response:
        viewer = Viewer.of(request.user)
        require_staff(viewer)
        asked = EvaluationSerializer().run_validation(request.data)
        job = actions.start(
            viewer, asked["catalogue"], asked["methods"], asked["split"], asked["draft"]
        )
        return Response(EvaluationSerializer(job).data, status.HTTP_202_ACCEPTED)


class EvaluationView(APIView):
    @extend_schema(summary="An evaluation and its results", responses=EvaluationSerializer)
    def get(self, request: Request, job: int) -> Response:
        return Response(EvaluationSerializer(actions.find(Viewer.of(request.user), job)).data)

    @extend_schema(summary="Cancel an evaluation that has not finished", responses={204: None})
    def delete(self, request: Request, job: int) -> Response:
        actions.cancel(Viewer.of(request.user), job)
        return Response(status=status.HTTP_204_NO_CONTENT)
