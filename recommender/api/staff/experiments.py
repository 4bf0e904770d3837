"""Experiments and simulations, for staff."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import StaffView
from recommender.api.staff.experiment_results import ExperimentResultsSerializer
from recommender.experiments import actions, simulations
from recommender.experiments.results import results
from recommender.experiments.simulation import RUNS, VISITORS
from recommender.models import Experiment, Job
from recommender.models.experiments import MAX_METHOD, MAX_NAME


def _methods(**options: Any) -> serializers.ListField:
    name = serializers.CharField(max_length=MAX_METHOD)
    return serializers.ListField(child=name, max_length=50, **options)


class ExperimentSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    catalogue = serializers.CharField(max_length=50)
    name = serializers.CharField(max_length=MAX_NAME, default="", allow_blank=True)
    kind = serializers.CharField(
        default=Experiment.Kind.INTERLEAVED.value, help_text=", ".join(Experiment.Kind.values)
    )
    surface = serializers.ChoiceField(
        Experiment.Surface.values, default=Experiment.Surface.RELATED.value
    )
    arms = _methods(default=list, help_text="The methods to interleave. A layout has its own.")
    newcomers_only = serializers.BooleanField(default=False)
    started = serializers.DateTimeField(read_only=True)
    stopped = serializers.DateTimeField(read_only=True, allow_null=True)
    adopted = serializers.CharField(read_only=True, help_text="The arm that was made the default.")


class SimulatedRunSerializer(serializers.Serializer):
    run = serializers.IntegerField()
    wins_a = serializers.IntegerField()
    wins_b = serializers.IntegerField()
    e_value = serializers.FloatField()
    winner = serializers.CharField()


class SimulationFindingsSerializer(serializers.Serializer):
    runs = SimulatedRunSerializer(many=True)
    visitors_needed = serializers.IntegerField(allow_null=True)
    results = ExperimentResultsSerializer(help_text="Of the first run.")


class SimulationSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    catalogue = serializers.CharField(max_length=50)
    methods = _methods(help_text="Two measures, or two models.")
    visitors = serializers.IntegerField(default=VISITORS)
    runs = serializers.IntegerField(default=RUNS)
    seed = serializers.IntegerField(default=0)
    state = serializers.CharField(read_only=True, help_text="queued, running, done or failed.")
    error = serializers.CharField(read_only=True)
    found = SimulationFindingsSerializer(read_only=True, allow_null=True)

    def to_representation(self, job: Job) -> dict[str, Any]:
        own = {"id": job.pk, "catalogue": job.catalogue.key, "state": job.state, "error": job.error}
        return super().to_representation(job.arguments | own | {"found": simulations.found_by(job)})


class ExperimentsView(StaffView):
    @extend_schema(summary="Experiments, newest first", responses=ExperimentSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(ExperimentSerializer(actions.recent(self.viewer), many=True).data)

    @extend_schema(
        summary="Start an experiment",
        request=ExperimentSerializer,
        responses={201: ExperimentSerializer},
    )
    def post(self, request: Request) -> Response:
        started = actions.start(self.viewer, **ExperimentSerializer().run_validation(request.data))
        return Response(ExperimentSerializer(started).data, status.HTTP_201_CREATED)


class ExperimentView(StaffView):
    @extend_schema(summary="An experiment", responses=ExperimentSerializer)
    def get(self, request: Request, experiment: int) -> Response:
        return Response(ExperimentSerializer(actions.find(self.viewer, experiment)).data)


class ExperimentResultsView(StaffView):
    @extend_schema(summary="An experiment's results", responses=ExperimentResultsSerializer)
    def get(self, request: Request, experiment: int) -> Response:
        found = results(actions.find(self.viewer, experiment))
        return Response(ExperimentResultsSerializer(found).data)


class StopExperimentView(StaffView):
    @extend_schema(summary="Stop an experiment", request=None, responses=ExperimentSerializer)
    def post(self, request: Request, experiment: int) -> Response:
        return Response(ExperimentSerializer(actions.stop(self.viewer, experiment)).data)


class ExperimentDefaultView(StaffView):
    @extend_schema(
        summary="Make the winner its list's default", request=None, responses=ExperimentSerializer
    )
    def put(self, request: Request, experiment: int) -> Response:
        return Response(ExperimentSerializer(actions.make_default(self.viewer, experiment)).data)

    @extend_schema(summary="Go back to the earlier default", responses={204: None})
    def delete(self, request: Request, experiment: int) -> Response:
        actions.undo_default(self.viewer, experiment)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SimulationsView(StaffView):
    @extend_schema(summary="The last few simulations", responses=SimulationSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(SimulationSerializer(simulations.recent(self.viewer), many=True).data)

    @extend_schema(
        summary="Start a simulation",
        request=SimulationSerializer,
        responses={202: SimulationSerializer},
    )
    def post(self, request: Request) -> Response:
        job = simulations.start(self.viewer, **SimulationSerializer().run_validation(request.data))
        return Response(SimulationSerializer(job).data, status.HTTP_202_ACCEPTED)


class SimulationView(StaffView):
    @extend_schema(summary="A simulation and its findings", responses=SimulationSerializer)
    def get(self, request: Request, job: int) -> Response:
        return Response(SimulationSerializer(simulations.find(self.viewer, job)).data)
