"""A third party's experiments and evaluations. They need its read-write key."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import ManagerView
from recommender.api.staff.evaluations import EvaluationSerializer
from recommender.api.staff.experiment_results import ExperimentResultsSerializer
from recommender.api.staff.experiments import ExperimentSerializer
from recommender.evaluation import actions as evaluations
from recommender.experiments import actions
from recommender.experiments.results import results

LISTED = 100


class OwnExperimentSerializer(ExperimentSerializer):
    catalogue = serializers.CharField(read_only=True)
    kind = serializers.CharField(read_only=True)


class OwnEvaluationSerializer(EvaluationSerializer):
    catalogue = serializers.CharField(read_only=True)


_ONE = OwnExperimentSerializer


class OwnExperimentsView(ManagerView):
    @extend_schema(
        summary="A catalogue's latest experiments",
        operation_id="catalogues_experiments_list",
        responses=_ONE(many=True),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        return Response(_ONE(actions.recent(self.viewer)[:LISTED], many=True).data)

    @extend_schema(summary="Compare methods on a list", request=_ONE, responses={201: _ONE})
    def post(self, request: Request, catalogue: str) -> Response:
        started = actions.start(self.viewer, catalogue, **_ONE().run_validation(request.data))
        return Response(_ONE(started).data, status.HTTP_201_CREATED)


class OwnExperimentView(ManagerView):
    @extend_schema(summary="One of a catalogue's experiments", responses=_ONE)
    def get(self, request: Request, catalogue: str, experiment: int) -> Response:
        return Response(_ONE(actions.find(self.viewer, experiment)).data)


class OwnResultsView(ManagerView):
    @extend_schema(summary="Its results so far", responses=ExperimentResultsSerializer)
    def get(self, request: Request, catalogue: str, experiment: int) -> Response:
        found = results(actions.find(self.viewer, experiment))
        return Response(ExperimentResultsSerializer(found).data)


class OwnStopView(ManagerView):
    @extend_schema(summary="Stop it", request=None, responses=_ONE)
    def post(self, request: Request, catalogue: str, experiment: int) -> Response:
        return Response(_ONE(actions.stop(self.viewer, experiment)).data)


class OwnDefaultView(ManagerView):
    @extend_schema(summary="Make its winner the default", request=None, responses=_ONE)
    def put(self, request: Request, catalogue: str, experiment: int) -> Response:
        return Response(_ONE(actions.make_default(self.viewer, experiment)).data)

    @extend_schema(summary="Go back to the earlier default", responses={204: None})
    def delete(self, request: Request, catalogue: str, experiment: int) -> Response:
        actions.undo_default(self.viewer, experiment)
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnEvaluationsView(ManagerView):
    @extend_schema(
        summary="A catalogue's last few evaluations",
        operation_id="catalogues_evaluations_list",
        responses=OwnEvaluationSerializer(many=True),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        return Response(OwnEvaluationSerializer(evaluations.recent(self.viewer), many=True).data)

    @extend_schema(
        summary="Score methods on held-out feedback",
        request=OwnEvaluationSerializer,
        responses={202: OwnEvaluationSerializer},
    )
    def post(self, request: Request, catalogue: str) -> Response:
        asked = OwnEvaluationSerializer().run_validation(request.data)
        job = evaluations.start(self.viewer, catalogue, **asked)
        return Response(OwnEvaluationSerializer(job).data, status.HTTP_202_ACCEPTED)


class OwnEvaluationView(ManagerView):
    @extend_schema(summary="One of a catalogue's evaluations", responses=OwnEvaluationSerializer)
    def get(self, request: Request, catalogue: str, job: int) -> Response:
        return Response(OwnEvaluationSerializer(evaluations.find(self.viewer, job)).data)

    @extend_schema(summary="Cancel it, unless it has finished", responses={204: None})
    def delete(self, request: Request, catalogue: str, job: int) -> Response:
        evaluations.cancel(self.viewer, job)
        return Response(status=status.HTTP_204_NO_CONTENT)
