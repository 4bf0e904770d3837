"""A step in the explorer, and the caller's saved profiles."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.algorithms import placing
from recommender.api.access import CatalogueView
from recommender.api.related import CardSerializer, card_body
from recommender.explorer import profiles
from recommender.explorer.state import SIZES, State, explorable
from recommender.explorer.steps import SHOWN, explore
from recommender.models import Profile, Viewer

MOST_RESULTS = 50


def _keys(**options: Any) -> serializers.ListField:
    key = serializers.CharField(trim_whitespace=False)
    return serializers.ListField(child=key, required=False, **options)


class ExplorerStateSerializer(serializers.Serializer):
    like = _keys(help_text="The keys of items to find more like.")
    unlike = _keys(help_text="The keys of items to find less like.")
    category = serializers.CharField(required=False, allow_blank=True)
    tag = serializers.CharField(required=False, allow_blank=True)
    size = serializers.ChoiceField(list(SIZES), required=False, allow_blank=True)
    level = serializers.CharField(required=False, allow_blank=True, help_text="For courses.")


class StepParameters(ExplorerStateSerializer):
    limit = serializers.IntegerField(default=SHOWN, min_value=1, max_value=MOST_RESULTS)


class EdgeSerializer(serializers.Serializer):
    items = _keys()
    similarity = serializers.FloatField(help_text="Comparable only within this step.")
    linked = serializers.BooleanField()


class ClusterSerializer(ExplorerStateSerializer):
    name = serializers.CharField(help_text="Its distinctive words.")
    examples = serializers.ListField(child=serializers.CharField())


class StepSerializer(ExplorerStateSerializer):
    results = CardSerializer(many=True)
    edges = EdgeSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    hard = serializers.CharField(allow_null=True, help_text="`clusters`, `consensus` or null.")
    choices = ClusterSerializer(many=True, help_text="Send one's marks to steer towards it.")


class ExplorerProfileSerializer(ExplorerStateSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()


_PARAMETERS, _PROFILE = StepParameters(), ExplorerProfileSerializer()


class ExploreView(CatalogueView):
    @extend_schema(
        summary="Items that are like some and unlike others",
        parameters=[StepParameters],
        responses=StepSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Keys that are unknown or not open to the caller are left out of `like` and `unlike`."""
        values = _PARAMETERS.run_validation(request.query_params)
        step = explore(self.domain, Viewer.of(request.user), State.of(values), values["limit"])
        keys, (similar, linked) = [n.item["key"] for n in (*step.liked, *step.results)], step.ties
        edges = [
            {
                "items": [keys[a], keys[b]],
                "similarity": round(float(similar[a, b]), 4),
                "linked": bool(linked[a, b]),
            }
            for a, b in (placing.edges(similar, linked) if keys else [])
        ]
        choices = [
            {"name": choice.name, "examples": choice.examples, **choice.state._asdict()}
            for choice in step.choices
        ]
        results = [card_body(self.domain, node.card) for node in step.results if node.card]
        found = {"results": results, "edges": edges, "notes": step.notes, "choices": choices}
        return Response(step.state._asdict() | found | {"hard": step.hard or None})


class ProfilesView(APIView):
    permission_classes = [*APIView.permission_classes, IsAuthenticated]

    @extend_schema(summary="Your saved profiles", responses=ExplorerProfileSerializer(many=True))
    def get(self, request: Request, catalogue: str) -> Response:
        viewer = Viewer.of(request.user)
        listed = profiles.listed(viewer, explorable(viewer, catalogue))
        return Response(
            [{"id": p["id"], "name": p["name"], **p["state"]._asdict()} for p in listed]
        )

    @extend_schema(summary="Save a profile", request=_PROFILE, responses={201: _PROFILE})
    def post(self, request: Request, catalogue: str) -> Response:
        return Response(_saved(request, catalogue, None), 201)


class ProfileView(APIView):
    permission_classes = ProfilesView.permission_classes

    @extend_schema(summary="Revise a profile", request=_PROFILE, responses=_PROFILE)
    def put(self, request: Request, catalogue: str, profile_id: int) -> Response:
        return Response(_saved(request, catalogue, profile_id))

    @extend_schema(summary="Delete a profile", responses={204: None})
    def delete(self, request: Request, catalogue: str, profile_id: int) -> Response:
        profiles.delete(Viewer.of(request.user), catalogue, profile_id)
        return Response(status=204)


def _saved(request: Request, catalogue: str, pk: int | None) -> dict[str, Any]:
    values, viewer = _PROFILE.run_validation(request.data), Viewer.of(request.user)
    profile: Profile = profiles.save(viewer, catalogue, values["name"], State.of(values), pk)
    return {"id": profile.pk, "name": profile.name, **profile.state}
