from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from communities.api.base import Endpoint
from communities.questions import survey
from communities.questions.reports import REPORTS, findings_of


class FindingSerializer(serializers.Serializer):
    measure = serializers.CharField()
    group = serializers.CharField(help_text="A kind of card or join, a community’s slug, or a day.")
    total = serializers.IntegerField(allow_null=True, help_text="How many the share is of.")
    value = serializers.FloatField(allow_null=True, help_text="From 0 to 1. Null if too few.")
    low = serializers.FloatField(allow_null=True, help_text="The 95% interval’s lower end.")
    high = serializers.FloatField(allow_null=True)


class FindingsSerializer(serializers.Serializer):
    results = FindingSerializer(many=True)


class SurveySwitchSerializer(serializers.Serializer):
    on = serializers.BooleanField()


class SurveyAnswerSerializer(serializers.Serializer):
    answer = serializers.CharField(max_length=10, help_text="`yes`, `no` or `dismiss`.")


class QuestionView(Endpoint):
    @extend_schema(
        summary="Read a report on an open question",
        parameters=[OpenApiParameter("question", str, "path", enum=list(REPORTS))],
        responses=FindingsSerializer,
    )
    def get(self, request: Request, question: str) -> Response:
        return Response(FindingsSerializer({"results": findings_of(self.actor, question)}).data)


class SurveyView(Endpoint):
    @extend_schema(summary="See whether the survey is on", responses=SurveySwitchSerializer)
    def get(self, request: Request) -> Response:
        require_staff(self.actor)
        return Response({"on": SiteSettings.current().survey})

    @extend_schema(
        summary="Switch the survey on or off",
        request=SurveySwitchSerializer,
        responses=SurveySwitchSerializer,
    )
    def put(self, request: Request) -> Response:
        values = SurveySwitchSerializer().run_validation(request.data)
        survey.switch(self.actor, **values)
        return Response(values)


class SurveyAnswerView(Endpoint):
    @extend_schema(
        summary="Say whether you are glad you joined",
        request=SurveyAnswerSerializer,
        responses={204: None},
    )
    def post(self, request: Request, slug: str) -> Response:
        community = self.community()
        choice = SurveyAnswerSerializer().run_validation(request.data)["answer"]
        survey.answer(self.actor, community, choice)
        return Response(status=status.HTTP_204_NO_CONTENT)
