from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from commons.site.api import bodiless, done
from courses.records import studies
from courses.records.actions import attempts, choices
from courses.records.api import serializers as shapes
from courses.records.entries import Entry
from courses.records.models import Student
from courses.records.overview import overview
from courses.records.pasting.files import sent
from courses.records.pasting.review import review
from recommender.models import Person


def _documented(summary: str, request: Any, response: Any, name: str) -> Any:
    return extend_schema(f"me_record_{name}", summary=summary, request=request, responses=response)


class Record(OwnViewSet):
    """Nobody can name another person here, staff included."""

    pagination_class = None  # type: ignore[assignment]

    @_documented("Your record, with credits and GPA", None, shapes.RecordSerializer, "retrieve")
    def whole(self, request: Request) -> Response:
        person = Person.objects.get(pk=self.actor.person_id)
        student = Student.of(person.pk)
        sharing = {"pools_grades": student.pools_grades, "withdrawn": student.withdrawn}
        record = overview(person.pk)._asdict() | studies.of(person) | sharing
        return Response(shapes.RecordSerializer(record).data)

    @_documented(
        "Set your major and year, and what you share",
        shapes.RecordChoicesSerializer,
        shapes.RecordSerializer,
        "update",
    )
    def choose(self, request: Request) -> Response:
        wanted = dict(self.given(shapes.RecordChoicesSerializer).validated_data)
        named = {name: wanted.pop(name) for name in studies.NAMES if name in wanted}
        with transaction.atomic():
            choices.set_studies(self.actor, **named)
            choices.set_sharing(self.actor, **wanted)
        return self.whole(request)

    @_documented("Add a course", shapes.RecordEntrySerializer, {201: shapes.TakenSerializer}, "add")
    def add(self, request: Request) -> Response:
        entry = Entry(**self.given(shapes.RecordEntrySerializer).validated_data)
        taken = attempts.add(self.actor, entry)
        return Response(shapes.TakenSerializer(taken).data, status.HTTP_201_CREATED)

    @_documented(
        "Change an entry; an imported one gets a new id",
        shapes.RecordEntrySerializer,
        shapes.TakenSerializer,
        "edit",
    )
    def edit(self, request: Request, taken_id: int) -> Response:
        changes = self.given(shapes.RecordEntrySerializer).validated_data
        entry = Entry.of(attempts.find(self.actor, taken_id))._replace(**changes)
        return Response(shapes.TakenSerializer(attempts.edit(self.actor, taken_id, entry)).data)

    @bodiless("Remove an entry")
    def remove(self, request: Request, taken_id: int) -> Response:
        attempts.remove(self.actor, taken_id)
        return done()

    @bodiless("Put an imported entry back, in place of your own for that course and term")
    def restore(self, request: Request, taken_id: int) -> Response:
        attempts.restore(self.actor, taken_id)
        return done()

    @_documented(
        "Read a transcript, without adding anything",
        shapes.TranscriptSerializer,
        shapes.TranscriptReviewSerializer,
        "read_transcript",
    )
    def read(self, request: Request) -> Response:
        given = self.given(shapes.TranscriptSerializer).validated_data
        found = review(self.actor.person_id, sent(given.get("text", ""), given.get("file")))
        return Response(shapes.TranscriptReviewSerializer(found).data)

    @_documented(
        "Add many entries, or none if one is wrong",
        shapes.RecordEntriesSerializer,
        shapes.RecordChangesSerializer,
        "add_all",
    )
    def add_all(self, request: Request) -> Response:
        entries = self.given(shapes.RecordEntriesSerializer).read()
        return Response({"changed": attempts.add_all(self.actor, entries)})
