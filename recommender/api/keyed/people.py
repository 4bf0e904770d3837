"""A third party's people."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.keyed.batches import BatchOutcomeSerializer, BatchView, Parameter, key_field
from recommender.api.paging import PageParameters, page_of, paged
from recommender.intake import people, rows
from recommender.models import Person
from recommender.models.domain import require_manager


class SentPersonSerializer(serializers.Serializer):
    user = key_field()
    name = serializers.CharField(required=False, allow_blank=True)
    email = serializers.CharField(required=False, allow_blank=True)
    attributes = serializers.DictField(
        required=False,
        help_text="Such as `country`, kept as text and merged by name. Null removes one.",
    )


class StoredPersonSerializer(serializers.Serializer):
    user = serializers.CharField()
    name = serializers.CharField()
    email = serializers.CharField()
    attributes = serializers.DictField()


class PersonKey(serializers.Serializer):
    user = Parameter(rows.key, required=True)


class PeopleParameters(PageParameters):
    user = Parameter(rows.key, help_text="Only this one.")


class PeopleView(BatchView):
    @extend_schema(
        summary="The catalogue's people, oldest first",
        operation_id="list_people",
        parameters=[PeopleParameters],
        responses=page_of("PersonPage", StoredPersonSerializer),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """It needs a read-write key."""
        require_manager(self.viewer, catalogue)
        asked, found = (
            self.asked(PeopleParameters()),
            Person.objects.filter(realm=self.domain.realm),
        )
        if "user" in asked:
            found = found.filter(key=asked["user"])
        shown = ("name", "email", "attributes")
        page, following = paged(request, asked, [found.values("id", "key", *shown)])
        results = [{"user": row["key"]} | {name: row[name] for name in shown} for row in page]
        return Response({"results": results, "next": following})

    @extend_schema(
        summary="Add or change people",
        operation_id="put_people",
        request=SentPersonSerializer(many=True),
        responses=BatchOutcomeSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """All of the batch or none of it. Fields that are left out stay as they are."""
        return self.store(people.put_people)

    @extend_schema(
        summary="Erase a person",
        operation_id="erase_person",
        parameters=[PersonKey],
        responses={204: None},
    )
    def delete(self, request: Request, catalogue: str) -> Response:
        """For good: whatever is sent for this key later is left out."""
        people.erase_person(self.viewer, self.domain, self.asked(PersonKey())["user"])
        return Response(status=status.HTTP_204_NO_CONTENT)
