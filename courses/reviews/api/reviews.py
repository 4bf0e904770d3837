from functools import cached_property

from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.moderation.api import ReportSerializer
from commons.site.api import Paging, bodiless, done
from courses.catalogue.models import Course
from courses.reviews import reportable
from courses.reviews.actions import answering, moderating, voting
from courses.reviews.api.serializers import (
    ReviewSerializer,
    ReviewSummarySerializer,
    ReviewVoteSerializer,
)
from courses.reviews.models import Review
from courses.reviews.reading import Reader
from recommender.models import Viewer

ANSWER = "answers/<int:answer_id>"


@extend_schema(tags=["courses"])
class ReviewViewSet(viewsets.GenericViewSet):
    queryset = Review.objects.none()
    serializer_class = ReviewSerializer
    pagination_class = Paging
    lookup_url_kwarg = "review_id"
    lookup_value_converter = "int"

    @cached_property
    def course(self) -> Course:
        return Course.objects.find(self.kwargs["code"])

    @property
    def reader(self) -> Reader:
        return Reader(self.course, Viewer.of(self.request.user).person_id)

    @extend_schema(summary="A course’s reviews that have a comment, most accurate first")
    def list(self, request: Request, code: str) -> Response:
        page = self.paginate_queryset(self.reader)  # type: ignore[arg-type]
        return self.get_paginated_response(ReviewSerializer(page, many=True).data)

    @extend_schema(summary="One review")
    def retrieve(self, request: Request, code: str, review_id: int) -> Response:
        return Response(ReviewSerializer(self.reader.one(review_id)).data)

    @extend_schema(summary="The averages of a course’s reviews", responses=ReviewSummarySerializer)
    @action(detail=False)
    def summary(self, request: Request, code: str) -> Response:
        return Response(ReviewSummarySerializer(self.reader).data)

    @extend_schema(summary="Vote on a comment’s accuracy", request=ReviewVoteSerializer)
    @action(["PUT"], detail=True)
    def vote(self, request: Request, code: str, review_id: int) -> Response:
        accurate = ReviewVoteSerializer().run_validation(request.data)["accurate"]
        voting.vote(account_of(request), self.course, review_id, accurate)
        return self.retrieve(request, code, review_id)

    @bodiless("Withdraw your vote")
    @vote.mapping.delete
    def withdraw_vote(self, request: Request, code: str, review_id: int) -> Response:
        voting.vote(account_of(request), self.course, review_id, None)
        return done()

    @extend_schema(summary="Report a review", request=ReportSerializer, responses={204: None})
    @action(["POST"], detail=True)
    def report(self, request: Request, code: str, review_id: int) -> Response:
        return self._report(review_id)

    @extend_schema(summary="Report an answer", request=ReportSerializer, responses={204: None})
    @action(["POST"], detail=True, url_path=f"{ANSWER}/report")
    def report_answer(
        self, request: Request, code: str, review_id: int, answer_id: int
    ) -> Response:
        return self._report(review_id, answer_id)

    @bodiless("Delete your answer")
    @action(["DELETE"], detail=True, url_path=ANSWER)
    def delete_answer(
        self, request: Request, code: str, review_id: int, answer_id: int
    ) -> Response:
        found = reportable.find(self.course, review_id, answer_id)
        answering.delete_answer(account_of(request), found.id)
        return done()

    def _report(self, review_id: int, answer_id: int | None = None) -> Response:
        content = reportable.find(self.course, review_id, answer_id)
        said = ReportSerializer().run_validation(self.request.data)
        moderating.report(account_of(self.request), content, **said)
        return done()
