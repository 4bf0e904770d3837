"""Answer keys, for accounts: volunteers' answers, and the staff's seeds and report."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.links import answering
from recommender.links.report import PREDICTORS, report
from recommender.models import Viewer, domain_of
from recommender.models.catalogue import MAX_KEY


class SeedSerializer(serializers.Serializer):
    seed = serializers.CharField(max_length=MAX_KEY, trim_whitespace=False)


class SeedAnswerSerializer(SeedSerializer):
    item = serializers.CharField(max_length=MAX_KEY, trim_whitespace=False)


class SeedQuestionSerializer(serializers.Serializer):
    seed = serializers.CharField(source="seed.key")
    title = serializers.CharField(source="seed.title")
    answers = serializers.SerializerMethodField()

    def get_answers(self, question: Any) -> list[str]:
        return [item.key for item in question.answers]


class PrecisionSerializer(serializers.Serializer):
    measure = serializers.CharField()
    average_precision = serializers.FloatField()
    curve = serializers.ListField(
        child=serializers.FloatField(), help_text="The precision at recall 0, 0.1 and so on to 1."
    )


class JudgedSeedSerializer(serializers.Serializer):
    seed = serializers.CharField()
    title = serializers.CharField()
    in_links = serializers.IntegerField()
    out_links = serializers.IntegerField()
    ratio = serializers.FloatField()
    reviewers = serializers.IntegerField()
    answers = serializers.IntegerField()
    distinct_answers = serializers.IntegerField()
    consensus = serializers.FloatField(allow_null=True, help_text="Null with one reviewer.")
    results = PrecisionSerializer(many=True)


class FitSerializer(serializers.Serializer):
    r2 = serializers.FloatField()
    f = serializers.FloatField(allow_null=True, help_text="Null for a perfect fit.")
    p = serializers.FloatField()
    bootstrap_mean = serializers.FloatField()
    bootstrap_low = serializers.FloatField()
    bootstrap_high = serializers.FloatField()
    permutation_p = serializers.FloatField()
    coefficients = serializers.ListField(
        child=serializers.FloatField(), help_text="The intercept, and then each predictor's."
    )


class RegressionSerializer(serializers.Serializer):
    measure = serializers.CharField()
    on = serializers.CharField(
        help_text=" ".join(f"`{on}`: {', '.join(names)}." for on, names in PREDICTORS.items())
    )
    fit = FitSerializer(allow_null=True, help_text="Null under five seeds, or if nothing varies.")


class AnswerReportSerializer(serializers.Serializer):
    results = PrecisionSerializer(many=True, help_text="Means over the seeds.")
    seeds = JudgedSeedSerializer(many=True)
    regressions = RegressionSerializer(many=True)


class SeedsView(APIView):
    @extend_schema(
        summary="The seeds, with your own answers", responses=SeedQuestionSerializer(many=True)
    )
    def get(self, request: Request, catalogue: str) -> Response:
        asked = answering.questions(Viewer.of(request.user), domain_of(catalogue))
        return Response(SeedQuestionSerializer(asked, many=True).data)

    @extend_schema(summary="Choose a seed, as staff", request=SeedSerializer, responses={204: None})
    def post(self, request: Request, catalogue: str) -> Response:
        return _done(answering.add_seed, SeedSerializer, request, catalogue)

    @extend_schema(summary="Withdraw a seed", parameters=[SeedSerializer], responses={204: None})
    def delete(self, request: Request, catalogue: str) -> Response:
        return _done(answering.remove_seed, SeedSerializer, request, catalogue)


class SeedAnswersView(APIView):
    @extend_schema(summary="Give an answer", request=SeedAnswerSerializer, responses={204: None})
    def post(self, request: Request, catalogue: str) -> Response:
        return _done(answering.add_answer, SeedAnswerSerializer, request, catalogue)

    @extend_schema(
        summary="Take an answer back", parameters=[SeedAnswerSerializer], responses={204: None}
    )
    def delete(self, request: Request, catalogue: str) -> Response:
        return _done(answering.remove_answer, SeedAnswerSerializer, request, catalogue)


class AnswerReportView(APIView):
    @extend_schema(summary="How well each measure did, for staff", responses=AnswerReportSerializer)
    def get(self, request: Request, catalogue: str) -> Response:
        found = report(Viewer.of(request.user), domain_of(catalogue))
        return Response(AnswerReportSerializer(found).data)


def _done(
    action: Callable[..., None], shape: type[SeedSerializer], request: Request, catalogue: str
) -> Response:
    given = request.query_params if request.method == "DELETE" else request.data
    action(Viewer.of(request.user), domain_of(catalogue), *shape().run_validation(given).values())
    return Response(status=status.HTTP_204_NO_CONTENT)
