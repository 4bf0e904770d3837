"""What teachers do for their courses, and the reports that reach them."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.site.api import done
from courses.reviews.models import Review
from courses.teaching import comparison, queues
from courses.teaching.actions import answering, editing, reporting
from courses.teaching.api import serializers
from courses.teaching.api.base import SignedIn
from courses.teaching.models import ErrorReport
from recommender.models import Viewer


class OwnCourses(SignedIn):
    pagination_class = None

    @extend_schema(
        summary="The courses that you teach", responses=serializers.OwnCourseSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        own = queues.own_courses(self.actor.person_id)
        return Response(serializers.OwnCourseSerializer(own, many=True).data)


class Words(SignedIn):
    serializer_class = serializers.CourseWordsSerializer

    @extend_schema(summary="Edit your course’s description or notes")
    def patch(self, request: Request, code: str) -> Response:
        course, given = self.own_course(), self.get_serializer().run_validation(request.data)
        course = editing.edit(self.actor, course, given.get("text"), given.get("notes"))
        return Response(self.get_serializer(course).data)

    @extend_schema(
        summary="Go back to the catalogue’s description", responses={200: serializer_class}
    )
    def delete(self, request: Request, code: str) -> Response:
        course = editing.restore_description(self.actor, self.course())
        return Response(self.get_serializer(course).data)


class Comparison(SignedIn):
    pagination_class = None

    @extend_schema(
        summary="Your course beside its department",
        responses=serializers.DepartmentStandingSerializer(many=True),
    )
    def get(self, request: Request, code: str) -> Response:
        standings = comparison.standings(self.own_course())
        return Response(serializers.DepartmentStandingSerializer(standings, many=True).data)


@extend_schema(summary="Your course’s unanswered reviews")
class Unanswered(SignedIn, generics.ListAPIView):
    queryset = Review.objects.none()
    serializer_class = serializers.UnansweredSerializer

    def get_queryset(self) -> QuerySet[Review]:
        return queues.unanswered([self.own_course().pk])


class Answer(SignedIn):
    serializer_class = serializers.TeacherAnswerSerializer

    @extend_schema(summary="Answer a review of your course", responses={204: None})
    def put(self, request: Request, code: str, review_id: int) -> Response:
        text = self.get_serializer().run_validation(request.data)["text"]
        answering.answer(self.actor, self.course(), review_id, text)
        return done()


class Report(SignedIn):
    serializer_class = serializers.CatalogueErrorSerializer

    @extend_schema(summary="Report an error in the catalogue", responses={201: serializer_class})
    def post(self, request: Request, code: str) -> Response:
        text = self.get_serializer().run_validation(request.data)["text"]
        made = reporting.report(self.actor, self.course(), text)
        return Response(self.get_serializer(made).data, status.HTTP_201_CREATED)


@extend_schema(summary="The errors that you reported")
class OwnReports(SignedIn, generics.ListAPIView):
    queryset = ErrorReport.objects.none()
    serializer_class = serializers.CatalogueErrorSerializer

    def get_queryset(self) -> QuerySet[ErrorReport]:
        own = ErrorReport.objects.filter(person=self.actor.person_id)
        return own.select_related("listing__course").order_by("-pk")


@extend_schema(summary="The waiting reports on your courses; for staff, on all")
class Reports(SignedIn, generics.ListAPIView):
    queryset = ErrorReport.objects.none()
    serializer_class = serializers.CatalogueErrorSerializer

    def get_queryset(self) -> QuerySet[ErrorReport]:
        return queues.reports(Viewer.of(self.actor))


class Settlement(SignedIn):
    serializer_class = serializers.SettlementSerializer

    @extend_schema(summary="Resolve or dismiss a report", responses={204: None})
    def put(self, request: Request, error_id: int) -> Response:
        given = self.get_serializer().run_validation(request.data)
        reporting.settle(self.actor, error_id, **given)
        return done()
