"""The campus time zone."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from commons.site import actions
from commons.site.models import SiteSettings


class TimeZoneSerializer(serializers.Serializer):
    time_zone = serializers.CharField(
        allow_blank=True, max_length=64, help_text="Such as `America/Chicago`. Empty if not set."
    )


class TimeZone(APIView):
    serializer_class = TimeZoneSerializer

    @extend_schema(summary="The time zone that timetables are in")
    def get(self, request: Request) -> Response:
        return Response({"time_zone": SiteSettings.current().time_zone})

    @extend_schema(summary="Set the campus time zone (staff)")
    def put(self, request: Request) -> Response:
        given = TimeZoneSerializer().run_validation(request.data)
        actions.set_time_zone(request.user, given["time_zone"])
        return self.get(request)
