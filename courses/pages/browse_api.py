"""Browsing and searching the catalogue."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from commons.site.paging import MAX_PAGE
from courses.pages import finding
from recommender.api.parameters import MAX_LIMIT
from recommender.api.search import CorrectedField, next_page


class BrowseCoursesParameters(finding.Wanted):
    limit = serializers.IntegerField(default=20, min_value=1, max_value=MAX_LIMIT)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_PAGE)


class CourseLineSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="The one that was sought, or else its main one.")
    also = serializers.ListField(child=serializers.CharField(), help_text="Its other codes.")
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site.")
    least_credits = serializers.FloatField(allow_null=True)
    most_credits = serializers.FloatField(allow_null=True)
    stars = serializers.FloatField(allow_null=True)
    review_count = serializers.IntegerField()
    hours = serializers.FloatField(allow_null=True)
    gpa = serializers.FloatField(allow_null=True)


class FoundCoursesSerializer(serializers.Serializer):
    results = CourseLineSerializer(many=True)
    corrected = CorrectedField()
    next = serializers.URLField(allow_null=True)


_PARAMETERS, _FOUND = BrowseCoursesParameters(), FoundCoursesSerializer()


class CoursesView(APIView):
    @extend_schema(
        operation_id="courses_list",
        summary="Browse and search courses",
        parameters=[BrowseCoursesParameters],
        responses=FoundCoursesSerializer,
    )
    def get(self, request: Request) -> Response:
        values = _PARAMETERS.run_validation(request.query_params)
        found, corrected = finding.find_forgiving(values, values["limit"] + 1, values["offset"])
        page = {"results": found[: values["limit"]], "next": next_page(request, values, len(found))}
        return Response(_FOUND.to_representation(page | {"corrected": corrected}))
