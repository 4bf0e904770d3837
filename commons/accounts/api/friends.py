"""Four lists of people. Each takes PUT or DELETE at a person's id."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts import people
from commons.accounts.actions import friends
from commons.accounts.api.base import OwnViewSet
from commons.site.api import NamedPersonSerializer, bodiless, done
from recommender.models import Person


class PeopleViewSet(ListModelMixin, OwnViewSet):
    serializer_class = NamedPersonSerializer


@extend_schema_view(list=extend_schema(summary="Your friends"))
class FriendViewSet(PeopleViewSet):
    def get_queryset(self) -> QuerySet[Person]:
        return people.friends(self.actor.person_id)

    @bodiless("Unfriend")
    def destroy(self, request: Request, person_id: int) -> Response:
        friends.unfriend(self.actor, person_id)
        return done()


@extend_schema_view(list=extend_schema(summary="The people whom you have asked to be friends"))
class SentRequestViewSet(PeopleViewSet):
    def get_queryset(self) -> QuerySet[Person]:
        return people.asked_by(self.actor.person_id)

    @bodiless("Send a friend request")
    def update(self, request: Request, person_id: int) -> Response:
        friends.ask(self.actor, person_id)
        return done()

    @bodiless("Cancel a friend request")
    def destroy(self, request: Request, person_id: int) -> Response:
        friends.cancel(self.actor, person_id)
        return done()


@extend_schema_view(list=extend_schema(summary="The people who wait for your answer"))
class ReceivedRequestViewSet(PeopleViewSet):
    def get_queryset(self) -> QuerySet[Person]:
        return people.asking(self.actor.person_id)

    @bodiless("Accept a friend request")
    def update(self, request: Request, person_id: int) -> Response:
        friends.accept(self.actor, person_id)
        return done()

    @bodiless("Decline a friend request")
    def destroy(self, request: Request, person_id: int) -> Response:
        friends.decline(self.actor, person_id)
        return done()


@extend_schema_view(list=extend_schema(summary="The people whom you block"))
class BlockViewSet(PeopleViewSet):
    def get_queryset(self) -> QuerySet[Person]:
        return people.blocked_by(self.actor.person_id)

    @bodiless("Block")
    def update(self, request: Request, person_id: int) -> Response:
        friends.block(self.actor, person_id)
        return done()

    @bodiless("Unblock")
    def destroy(self, request: Request, person_id: int) -> Response:
        friends.unblock(self.actor, person_id)
        return done()
