from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from commons.site.api import done
from courses.catalogue.models import Course
from courses.reviews.actions import writing
from courses.reviews.api.serializers import OwnReviewSerializer
from courses.reviews.models import Review
from recommender.errors import Unknown


class OwnReviewViewSet(OwnViewSet):
    queryset = Review.objects.none()
    serializer_class = OwnReviewSerializer
    lookup_url_kwarg = "code"
    lookup_value_converter = "str"

    @property
    def own(self) -> QuerySet[Review]:
        own = Review.objects.counted().filter(person=self.actor.person_id)
        return own.select_related("course").order_by("course__key")

    @extend_schema(summary="Your reviews")
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.own)
        return self.get_paginated_response(OwnReviewSerializer(page, many=True).data)

    @extend_schema(summary="Your review of a course")
    def retrieve(self, request: Request, code: str) -> Response:
        if review := self.own.filter(course=Course.objects.find(code)).first():
            return Response(OwnReviewSerializer(review).data)
        raise Unknown(_("You have not reviewed this course."))

    @extend_schema(summary="Review a course in your record, or replace your review")
    def update(self, request: Request, code: str, partial: bool = False) -> Response:
        given = OwnReviewSerializer(partial=partial).run_validation(request.data)
        if "instructor_id" in given:
            given["instructor"] = given.pop("instructor_id")
        writing.write(self.actor, Course.objects.find(code), given)
        return self.retrieve(request, code)

    @extend_schema(summary="Change parts of your review")
    def partial_update(self, request: Request, code: str) -> Response:
        return self.update(request, code, partial=True)

    @extend_schema(summary="Delete your review")
    def destroy(self, request: Request, code: str) -> Response:
        writing.delete(self.actor, Course.objects.find(code))
        return done()
