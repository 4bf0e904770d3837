"""Instructors, official evaluations, and claims."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from commons.site.api import Paging, bodiless, done
from commons.site.permissions import require_staff
from courses.catalogue.models import Course, Instructor
from courses.teaching import evaluations, instructors, queues
from courses.teaching.actions import claiming
from courses.teaching.api import serializers
from courses.teaching.api.base import SignedIn
from courses.teaching.models import Claim


@extend_schema(summary="Instructors", parameters=[OpenApiParameter("q", description="A name.")])
class Instructors(generics.ListAPIView):
    serializer_class = serializers.InstructorNameSerializer
    pagination_class = Paging

    def get_queryset(self) -> QuerySet[Instructor]:
        return instructors.search(self.request.query_params.get("q", ""))


class Profile(APIView):
    @extend_schema(
        summary="An instructor’s courses, grades and evaluations",
        responses=serializers.InstructorProfileSerializer,
    )
    def get(self, request: Request, instructor_id: int) -> Response:
        profile = instructors.profile(instructors.find(instructor_id))
        return Response(serializers.InstructorProfileSerializer(profile).data)


class Evaluations(APIView):
    @extend_schema(
        summary="A course’s official evaluations",
        responses=serializers.QuestionSerializer(many=True),
    )
    def get(self, request: Request, code: str) -> Response:
        questions = evaluations.of_course(Course.objects.find(code))
        return Response(serializers.QuestionSerializer(questions, many=True).data)


class OwnClaim(SignedIn):
    serializer_class = serializers.InstructorClaimSerializer

    @extend_schema(summary="Say that you are this instructor")
    def put(self, request: Request, instructor_id: int) -> Response:
        note = self.get_serializer().run_validation(request.data)["note"]
        made = claiming.claim(self.actor, instructors.find(instructor_id), note)
        return Response(self.get_serializer(made).data)

    @bodiless("Withdraw your claim")
    def delete(self, request: Request, instructor_id: int) -> Response:
        claiming.give_up(self.actor, instructors.find(instructor_id))
        return done()


@extend_schema(summary="Your claims to be an instructor")
class OwnClaims(SignedIn, generics.ListAPIView):
    queryset = Claim.objects.none()
    serializer_class = serializers.InstructorClaimSerializer

    def get_queryset(self) -> QuerySet[Claim]:
        return queues.claims().filter(person=self.actor.person_id)


@extend_schema(summary="Every claim to be an instructor, for staff")
class Claims(SignedIn, generics.ListAPIView):
    queryset = Claim.objects.none()
    serializer_class = serializers.JudgedClaimSerializer

    def get_queryset(self) -> QuerySet[Claim]:
        require_staff(self.actor)
        return queues.claims()


class Verdict(SignedIn):
    @bodiless("Approve a claim")
    def put(self, request: Request, claim_id: int) -> Response:
        claiming.approve(self.actor, claim_id)
        return done()

    @bodiless("Decline or revoke a claim")
    def delete(self, request: Request, claim_id: int) -> Response:
        claiming.remove(self.actor, claim_id)
        return done()
