from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from courses.advice import next_courses
from courses.catalogue.models import Course
from recommender.models import Viewer


class NextCourseSerializer(serializers.Serializer):
    code = serializers.CharField()
    title = serializers.CharField()
    students = serializers.IntegerField(allow_null=True, help_text="Null if they are too few.")
    own = serializers.BooleanField(help_text="Whether you suggested it.")


class NextCoursesView(APIView):
    @extend_schema(
        summary="What students say to try next", responses=NextCourseSerializer(many=True)
    )
    def get(self, request: Request, code: str) -> Response:
        found = next_courses.after(Viewer.of(request.user), Course.objects.find(code))
        return Response(NextCourseSerializer(found, many=True).data)


class NextCourseView(APIView):
    @extend_schema(summary="Say “try this next”", request=None, responses={204: None})
    def put(self, request: Request, code: str, following: str) -> Response:
        next_courses.suggest(Viewer.of(request.user), *map(Course.objects.find, (code, following)))
        return Response(status=204)

    @extend_schema(summary="Withdraw “try this next”", responses={204: None})
    def delete(self, request: Request, code: str, following: str) -> Response:
        next_courses.withdraw(Viewer.of(request.user), *map(Course.objects.find, (code, following)))
        return Response(status=204)
