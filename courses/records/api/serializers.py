from typing import Any

from rest_framework import serializers

from courses.catalogue import codes, terms
from courses.records import grading, studies
from courses.records.actions.attempts import Effect
from courses.records.arithmetic import Shortfall
from courses.records.entries import MAX_CREDITS, MAX_TITLE, OWN_SOURCES, Entry
from courses.records.pasting.files import MAX_BYTES
from courses.records.pasting.review import MAX_ENTRIES


def _text(max_length: int, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=max_length, required=False, allow_blank=True, **options)


class RecordEntrySerializer(serializers.Serializer):
    code = _text(codes.MAX_CODE, help_text="In any spelling.")
    term = _text(terms.MAX_TERM, help_text="Such as “Fall 2024”.")
    grade = _text(grading.MAX_GRADE)
    credits = serializers.FloatField(
        min_value=0,
        max_value=MAX_CREDITS,
        required=False,
        allow_null=True,
        help_text="Null means the course’s least.",
    )
    source = serializers.ChoiceField(  # type: ignore[assignment]
        [source.value for source in OWN_SOURCES], required=False
    )
    title = _text(MAX_TITLE, help_text="Only of credit that stands for no course here.")


class RecordEntriesSerializer(serializers.Serializer):
    entries = serializers.ListField(child=RecordEntrySerializer(), max_length=MAX_ENTRIES)

    def read(self) -> list[Entry]:
        return [Entry(**entry) for entry in self.validated_data["entries"]]


class TakenSerializer(RecordEntrySerializer):
    id = serializers.IntegerField(source="pk")
    code = serializers.CharField(source="listing.code", default="")
    term = serializers.CharField(source="term.name", default="")
    source = serializers.SerializerMethodField()  # type: ignore[assignment]
    imported = serializers.BooleanField()
    points = serializers.FloatField(allow_null=True)

    def get_source(self, taken: Any) -> str:
        return Entry.of(taken).source


class RecordLineSerializer(serializers.Serializer):
    entry = TakenSerializer(source="taken")
    course_title = serializers.CharField(source="taken.course.title", default="")
    earned = serializers.FloatField(source="outcome.earned")
    shortfall = serializers.ChoiceField(
        [each.value for each in Shortfall],
        source="outcome.shortfall",
        allow_null=True,
        help_text="Why it earns less than its credits.",
    )


class RecordTermSerializer(serializers.Serializer):
    term = serializers.CharField(source="name")
    credits = serializers.FloatField(source="totals.credits")
    gpa = serializers.FloatField(source="totals.gpa", allow_null=True)
    courses = RecordLineSerializer(source="lines", many=True)


class RecordChoicesSerializer(serializers.Serializer):
    major = _text(studies.MAX_LENGTH)
    year = _text(studies.MAX_LENGTH)
    pools_grades = serializers.BooleanField(
        required=False, help_text="Whether typed grades count in predictions for others."
    )
    withdrawn = serializers.BooleanField(
        required=False, help_text="Whether the imported transcript counts for nobody else."
    )


class RecordSerializer(RecordChoicesSerializer):
    credits = serializers.FloatField(source="totals.credits")
    gpa = serializers.FloatField(source="totals.gpa", allow_null=True)
    terms = RecordTermSerializer(many=True)
    removed = TakenSerializer(many=True, help_text="Imported rows that can be restored.")


class TranscriptSerializer(serializers.Serializer):
    text = _text(MAX_BYTES, trim_whitespace=False)
    file = serializers.FileField(required=False, help_text="Text, CSV, TSV or xlsx.")


class SkippedLineSerializer(serializers.Serializer):
    line = serializers.IntegerField(source="number")
    text = serializers.CharField()


class UnreadLineSerializer(SkippedLineSerializer):
    reason = serializers.CharField()


class UnderstoodLineSerializer(SkippedLineSerializer):
    entry = RecordEntrySerializer()
    title = serializers.CharField()
    effect = serializers.ChoiceField([each.value for each in Effect])


class TranscriptReviewSerializer(serializers.Serializer):
    understood = UnderstoodLineSerializer(many=True)
    unread = UnreadLineSerializer(many=True)
    skipped = SkippedLineSerializer(many=True)


class RecordChangesSerializer(serializers.Serializer):
    changed = serializers.IntegerField(help_text="How many rows were added, or gained a grade.")
