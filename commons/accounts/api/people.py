from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from commons.accounts import people
from commons.accounts.actions import claiming
from commons.accounts.models import account_of
from commons.site.api import done
from recommender.models import Person, Viewer


class ProfileSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    has_account = serializers.BooleanField()
    country = serializers.CharField(help_text="ISO 3166, or empty.")
    languages = serializers.ListField(child=serializers.CharField(), help_text="ISO 639.")
    age_band = serializers.CharField()
    relation = serializers.ChoiceField(people.Relation.choices, allow_null=True)


class ClaimLinkSerializer(serializers.Serializer):
    link = serializers.URLField(help_text="Shown only now. Its last part is the token.")


def profile_of(person: Person) -> dict[str, Any]:
    return {"id": person.pk, "name": str(person), **people.shown_attributes(person)}


@extend_schema(tags=["people"])
class ProfileView(APIView):
    @extend_schema(summary="A person’s profile", responses=ProfileSerializer)
    def get(self, request: Request, person_id: int) -> Response:
        viewer = Viewer.of(request.user)
        person = people.find_person(viewer, person_id)
        relation = viewer.person_id and people.relations(viewer.person_id, [person_id])[person_id]
        more = {"has_account": hasattr(person, "account"), "relation": relation}
        return Response(ProfileSerializer(profile_of(person) | more).data)


@extend_schema(tags=["people"])
class ClaimLinkView(APIView):
    @extend_schema(
        summary="Invite an imported person to claim their history, as staff",
        request=None,
        responses={201: ClaimLinkSerializer},
    )
    def post(self, request: Request, person_id: int) -> Response:
        path = claiming.invite_to_claim(account_of(request), person_id)
        return Response({"link": request.build_absolute_uri(path)}, status.HTTP_201_CREATED)

    @extend_schema(summary="Revoke that invitation", responses={204: None})
    def delete(self, request: Request, person_id: int) -> Response:
        claiming.revoke_claim_link(account_of(request), person_id)
        return done()
