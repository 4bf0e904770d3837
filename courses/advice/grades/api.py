from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from courses.advice.grades.ranges import expected
from courses.catalogue.codes import MAX_CODE
from courses.catalogue.models import Course

MOST_COURSES = 20


class ExpectedGradesQuerySerializer(serializers.Serializer):
    course = serializers.ListField(
        child=serializers.CharField(max_length=2 * MAX_CODE),
        min_length=1,
        max_length=MOST_COURSES,
        help_text="A code, in any spelling. Repeat it for more courses.",
    )


class ExpectedGradeSerializer(serializers.Serializer):
    low = serializers.CharField()
    high = serializers.CharField()
    text = serializers.CharField()
    basis = serializers.CharField()


class CourseExpectationSerializer(serializers.Serializer):
    code = serializers.CharField()
    expected = ExpectedGradeSerializer(allow_null=True, help_text="Null with too little to go on.")


class ExpectedGradesSerializer(serializers.Serializer):
    results = CourseExpectationSerializer(many=True)


@method_decorator(never_cache, "dispatch")
class ExpectedGrades(OwnViewSet):
    """Nobody can name another person here, staff included."""

    pagination_class = None  # type: ignore[assignment]

    @extend_schema(
        "me_expected_grades",
        summary="The range of grades that you may expect",
        parameters=[ExpectedGradesQuerySerializer],
        responses=ExpectedGradesSerializer,
    )
    def ranges(self, request: Request) -> Response:
        asked = ExpectedGradesQuerySerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        courses = [Course.objects.find(code) for code in asked.validated_data["course"]]
        found = expected(self.actor.person_id, [course.pk for course in courses])
        results = [{"code": course.key, "expected": found.get(course.pk)} for course in courses]
        return Response(ExpectedGradesSerializer({"results": results}).data)
