"""The caller's profile, data, keys and histories."""

from typing import Any

from django.contrib.auth import logout
from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts import actions, people
from commons.accounts.actions import claiming, keys, own_data
from commons.accounts.api.base import OwnViewSet
from commons.accounts.api.people import profile_of
from commons.accounts.forms import ConfirmPasswordForm
from commons.accounts.models import ClaimLink, PersonalKey
from commons.site.api import NamedPersonSerializer, bodiless, done
from recommender.models import Person
from recommender.models.people import AGE_BANDS, MAX_LANGUAGES, MAX_NAME
from recommender.tenants.keys import MAX_KEY_NAME


class OwnProfileSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME)
    country = serializers.CharField(max_length=100, allow_blank=True, help_text="ISO 3166.")
    languages = serializers.ListField(
        child=serializers.CharField(max_length=100), max_length=MAX_LANGUAGES, help_text="ISO 639."
    )
    age_band = serializers.ChoiceField(AGE_BANDS, allow_blank=True)
    opted_out = serializers.BooleanField(help_text="Be left out of search and “People like you”.")


class PasswordSerializer(serializers.Serializer):
    password = serializers.CharField(write_only=True, trim_whitespace=False)

    def validate_password(self, password: str) -> str:
        # The form counts failures with those of signing in.
        form = ConfirmPasswordForm({"password": password}, user=self.context["request"].user)
        if not form.is_valid():
            raise serializers.ValidationError(str(form.errors["password"][0]))
        return password


class MeViewSet(OwnViewSet):
    serializer_class = OwnProfileSerializer

    @extend_schema(summary="Your profile")
    def retrieve(self, request: Request) -> Response:
        person = Person.objects.select_related("account").get(pk=self.actor.person_id)
        more = {"username": self.actor.username, "opted_out": person.opted_out}
        return Response(OwnProfileSerializer(profile_of(person) | more).data)

    @extend_schema(summary="Edit your profile")
    def partial_update(self, request: Request) -> Response:
        changes = OwnProfileSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        actions.edit_profile(self.actor, **changes.validated_data)
        return self.retrieve(request)

    @extend_schema(summary="Download all of your data", responses=OpenApiTypes.OBJECT)
    def download(self, request: Request) -> Response:
        return Response(own_data.download(self.actor), headers={"Cache-Control": "no-store"})

    @extend_schema(
        summary="Delete your account and your data. A key cannot",
        request=PasswordSerializer,
        responses={204: None},
    )
    def erase(self, request: Request) -> Response:
        self.require_session()
        PasswordSerializer(data=request.data, context={"request": request}).is_valid(
            raise_exception=True
        )
        own_data.delete_account(self.actor)
        logout(request._request)
        return done()


class KeySerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_KEY_NAME)
    prefix = serializers.CharField(read_only=True)
    created = serializers.DateTimeField(read_only=True)


class NewKeySerializer(KeySerializer):
    key = serializers.CharField(read_only=True, help_text="Shown only now.")


@extend_schema_view(list=extend_schema(summary="Your API keys"))
class KeyViewSet(ListModelMixin, OwnViewSet):
    serializer_class = KeySerializer
    queryset = PersonalKey.objects.none()
    lookup_url_kwarg = "prefix"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Any]:
        return self.actor.keys.all()

    @extend_schema(summary="Create a key. A key cannot", responses={201: NewKeySerializer})
    def create(self, request: Request) -> Response:
        self.require_session()
        asked = KeySerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        stored, key = keys.create_key(self.actor, asked.validated_data["name"])
        return Response({**KeySerializer(stored).data, "key": key}, status.HTTP_201_CREATED)

    @bodiless("Revoke a key")
    def destroy(self, request: Request, prefix: str) -> Response:
        keys.revoke_key(self.actor, prefix)
        return done()


class HistorySerializer(NamedPersonSerializer):
    email = serializers.EmailField()


class ClaimSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=100, help_text="The last part of the link.")


@extend_schema_view(list=extend_schema(summary="Imported histories under your verified addresses"))
class HistoryViewSet(ListModelMixin, OwnViewSet):
    serializer_class = HistorySerializer

    def get_queryset(self) -> QuerySet[Person]:
        return people.offered_to(self.actor)

    @extend_schema(
        summary="Claim a history by invitation", request=ClaimSerializer, responses={204: None}
    )
    def create(self, request: Request) -> Response:
        asked = ClaimSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        claiming.claim_invited(self.actor, ClaimLink.find(asked.validated_data["token"]))
        return done()

    @bodiless("Claim a history that is on offer")
    def update(self, request: Request, person_id: int) -> Response:
        claiming.claim_offered(self.actor, person_id)
        return done()

    @bodiless("Say that a history is not yours")
    def destroy(self, request: Request, person_id: int) -> Response:
        claiming.refuse_offered(self.actor, person_id)
        return done()
