from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.site.api import Paging, bodiless, done
from courses.catalogue import corrections
from courses.catalogue.api import serializers as shapes
from courses.catalogue.identity import actions, suspects
from courses.catalogue.models import Course
from recommender.api.access import StaffView


@extend_schema(summary="Numbers that may be reused or renumbered, for staff")
class Suspects(StaffView, generics.ListAPIView):
    serializer_class, pagination_class = shapes.SuspectSerializer, Paging

    def get_queryset(self) -> Any:
        return [] if getattr(self, "swagger_fake_view", False) else suspects()


@extend_schema(summary="Prerequisites that were not fully understood, for staff")
class UnreadRules(StaffView, generics.ListAPIView):
    serializer_class, pagination_class = shapes.CourseRuleSerializer, Paging

    def get_queryset(self) -> QuerySet[Course]:
        return corrections.unread_rules()


class Dismissal(StaffView):
    @bodiless("Take a course off the suspects, and leave it as it is")
    def delete(self, request: Request, code: str) -> Response:
        actions.dismiss(account_of(request), Course.objects.find(code))
        return done()


class Listings(StaffView):
    @extend_schema(summary="A course's codes, for staff", responses=shapes.RunSerializer(many=True))
    def get(self, request: Request, code: str) -> Response:
        runs = corrections.runs_of(Course.objects.find(code))
        return Response(shapes.RunSerializer(runs, many=True).data)


class Rule(StaffView):
    @extend_schema(summary="A rule as staff write it", responses=shapes.CourseRuleSerializer)
    def get(self, request: Request, code: str) -> Response:
        return Response(shapes.CourseRuleSerializer(Course.objects.find(code)).data)

    @extend_schema(
        summary="Correct a course's prerequisites",
        request=shapes.NewRuleSerializer,
        responses=shapes.CourseRuleSerializer,
    )
    def put(self, request: Request, code: str) -> Response:
        course = Course.objects.find(code)
        asked = shapes.NewRuleSerializer().run_validation(request.data)
        if asked["dry_run"]:
            course.prerequisites = actions.read_rule(asked["text"])
        else:
            course = actions.correct_rule(account_of(request), course, asked["text"])
        return Response(shapes.CourseRuleSerializer(course).data)

    @bodiless("Go back to the catalogue's prerequisites")
    def delete(self, request: Request, code: str) -> Response:
        actions.reset_rule(account_of(request), Course.objects.find(code))
        return done()


class Change(StaffView):
    change: str
    serializer_class: type[serializers.Serializer]

    def post(self, request: Request, code: str) -> Response:
        course, field = Course.objects.find(code), corrections.CHANGES[self.change][0]
        asked = self.serializer_class().run_validation(request.data)
        effect = corrections.change(
            account_of(request), course, self.change, str(asked[field]), dry_run=asked["dry_run"]
        )
        return Response(shapes.EffectSerializer(effect).data)


def _documented(summary: str) -> Any:
    return extend_schema_view(
        post=extend_schema(summary=summary, responses=shapes.EffectSerializer)
    )


@_documented("Merge a renumbered course into another")
class Merge(Change):
    change, serializer_class = "merge", shapes.CourseMergeSerializer


@_documented("Make one of a course's codes a course of its own")
class Detach(Change):
    change, serializer_class = "detach", shapes.DetachSerializer


@_documented("Split a reused number at a term")
class Split(Change):
    change, serializer_class = "split", shapes.SplitSerializer
