"""A community's people: members, requests, invitations and bans."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import User
from commons.site.api import Paging, bodiless, done
from communities import rosters
from communities.actions import admission, joining, roles
from communities.api.base import Endpoint
from communities.api.communities import JoiningSerializer, NamedChoice, StandingSerializer
from communities.forms import MAX_USERNAME
from communities.models import Community, Membership
from recommender.models import Person


class ListedPersonSerializer(serializers.Serializer):
    person = serializers.IntegerField(source="person_id")
    name = serializers.CharField(source="person")


class WaitingSerializer(ListedPersonSerializer):
    since = serializers.DateTimeField(source="joined", allow_null=True)


class RoleSerializer(serializers.Serializer):
    role = NamedChoice(Membership.Role)


class MemberSerializer(WaitingSerializer, RoleSerializer):
    pass


class InviteeSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=MAX_USERNAME)


class OwnInvitationSerializer(serializers.Serializer):
    slug = serializers.CharField(source="community.slug")
    title = serializers.CharField(source="community.title")
    since = serializers.DateTimeField(source="joined")


class OfOnePerson(Endpoint):
    def subject(self) -> tuple[User, Community, Person]:
        return self.actor, self.community(), rosters.find_person(self.kwargs["person_id"])


class Roster(Endpoint, generics.ListAPIView):
    pagination_class = Paging


@extend_schema(
    summary="The members, without the hidden ones",
    parameters=[OpenApiParameter("q", description="Words of a name.")],
)
class Members(Roster):
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        name = self.request.query_params.get("q", "")
        return rosters.members(self.viewer, self.community().pk, name)


@extend_schema(summary="All the owners and moderators, for one of them")
class Managers(Roster):
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        community = self.community()
        return rosters.whole_team(self.actor, community)


class Member(OfOnePerson):
    @extend_schema(summary="Set a role", request=RoleSerializer, responses=MemberSerializer)
    def patch(self, request: Request, **path: Any) -> Response:
        subject, role = self.subject(), RoleSerializer().run_validation(request.data)["role"]
        return Response(MemberSerializer(roles.set_role(*subject, role)).data)

    @bodiless("Remove a member")
    def delete(self, request: Request, **path: Any) -> Response:
        roles.remove(*self.subject())
        return done()


@extend_schema(summary="The waiting requests to join")
class Requests(Roster):
    serializer_class = WaitingSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        community = self.community()
        return rosters.requests(self.actor, community)


class JoinRequest(OfOnePerson):
    @bodiless("Approve a request to join")
    def put(self, request: Request, **path: Any) -> Response:
        admission.answer_request(*self.subject(), approve=True)
        return done()

    @bodiless("Decline a request to join")
    def delete(self, request: Request, **path: Any) -> Response:
        admission.answer_request(*self.subject(), approve=False)
        return done()


@extend_schema_view(get=extend_schema(summary="The invitations that have no answer yet"))
class Invitations(Roster):
    serializer_class = WaitingSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        community = self.community()
        return rosters.invitations(self.actor, community)

    @extend_schema(
        summary="Invite someone", request=InviteeSerializer, responses={201: WaitingSerializer}
    )
    def post(self, request: Request, **path: Any) -> Response:
        community, invitee = self.community(), InviteeSerializer().run_validation(request.data)
        invited = admission.invite(self.actor, community, invitee["username"])
        return Response(WaitingSerializer(invited).data, status.HTTP_201_CREATED)


class Invitation(OfOnePerson):
    @bodiless("Revoke an invitation")
    def delete(self, request: Request, **path: Any) -> Response:
        admission.revoke_invitation(*self.subject())
        return done()


@extend_schema(summary="The people who are banned")
class Bans(Roster):
    serializer_class = ListedPersonSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        community = self.community()
        return rosters.bans(self.actor, community)


class Ban(OfOnePerson):
    @bodiless("Ban someone, member or not")
    def put(self, request: Request, **path: Any) -> Response:
        roles.ban(*self.subject())
        return done()

    @bodiless("Lift a ban")
    def delete(self, request: Request, **path: Any) -> Response:
        roles.unban(*self.subject())
        return done()


@extend_schema(summary="Your invitations to communities")
class OwnInvitations(Roster):
    serializer_class = OwnInvitationSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        return rosters.own_invitations(self.actor)


class OwnInvitation(Endpoint):
    @extend_schema(
        summary="Accept an invitation", request=JoiningSerializer, responses=StandingSerializer
    )
    def put(self, request: Request, slug: str) -> Response:
        community = rosters.inviting(self.actor, slug)
        choices = JoiningSerializer().run_validation(request.data)
        return Response(StandingSerializer(joining.join(self.actor, community, **choices)).data)

    @bodiless("Decline an invitation")
    def delete(self, request: Request, slug: str) -> Response:
        joining.decline_invitation(self.actor, rosters.inviting(self.actor, slug))
        return done()
