"""Asking for a build of a third party's catalogue, and following it."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import KeyedView
from recommender.builds.actions import rebuild_now
from recommender.errors import Unknown
from recommender.intake.builds import STATES, states
from recommender.models import Build


class BuildSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    state = serializers.CharField(help_text=f"One of {', '.join(STATES)}.")
    created = serializers.DateTimeField()
    error = serializers.CharField(help_text="Why it failed, if it did.")


class BuildsView(KeyedView):
    @extend_schema(
        summary="The last few builds, newest first",
        operation_id="list_builds",
        responses=inline_serializer("BuildList", {"results": BuildSerializer(many=True)}),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        builds = Build.objects.filter(catalogue__key=catalogue).order_by("-pk")
        return Response({"results": _bodies(list(builds))})

    @extend_schema(
        summary="Ask for a build now",
        operation_id="start_build",
        request=None,
        responses={202: BuildSerializer},
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """It holds all that has been sent so far. Asking again while it waits gives the same."""
        build = rebuild_now(self.viewer, catalogue, Build.Trigger.API)
        where = {"Location": f"{request.path}{build.pk}/"}
        return Response(_bodies([build])[0], status.HTTP_202_ACCEPTED, headers=where)


class BuildView(KeyedView):
    @extend_schema(summary="A build", operation_id="get_build", responses=BuildSerializer)
    def get(self, request: Request, catalogue: str, build: int) -> Response:
        """It is published once every part of it is."""
        if not (found := Build.objects.filter(catalogue__key=catalogue, pk=build).first()):
            raise Unknown(_("There is no such build among the last few."))
        return Response(_bodies([found])[0])


def _bodies(builds: Sequence[Build]) -> list[dict[str, Any]]:
    known = states(builds)
    return [
        {"id": b.pk, "state": known[b.pk][0], "created": b.created, "error": known[b.pk][1]}
        for b in builds
    ]
