from typing import Any

from rest_framework import serializers

from courses.catalogue.importing.dates import MAX_DAYS
from courses.catalogue.models.offerings import DAYS
from courses.planning.schedule.wishes import WishParameters

MAX_IDS = 200


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=MAX_IDS, **options)


class TermParameter(serializers.Serializer):
    term = serializers.CharField(default="", max_length=200, help_text="Default: your current one.")


class AlternativeParameters(TermParameter, WishParameters):
    pass


class ShopSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=100)
    via = serializers.CharField(default="", help_text="The token of the card that suggested it.")


class ScheduleChoiceSerializer(serializers.Serializer):
    active = serializers.BooleanField(default=None, allow_null=True)
    sections = _ids(required=False, help_text="All that you take of this course.")
    locked = _ids(required=False, help_text="Those of them that alternatives must keep.")


class UseSectionsSerializer(serializers.Serializer):
    sections = _ids()


class ScheduleSpanSerializer(serializers.Serializer):
    part_of_term = serializers.CharField(default="", allow_blank=True, max_length=40)
    start_date = serializers.DateField(allow_null=True, help_text="Null removes both dates.")
    end_date = serializers.DateField(allow_null=True)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if bool(given["start_date"]) != bool(given["end_date"]):
            raise serializers.ValidationError("Give both dates, or neither.")
        return given


class TermDatesSerializer(serializers.Serializer):
    dates = serializers.ListField(child=ScheduleSpanSerializer(), max_length=MAX_IDS, default=list)
    holidays = serializers.ListField(
        child=serializers.DateField(), max_length=MAX_DAYS, required=False
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        spans = {
            each["part_of_term"]: each["start_date"] and (each["start_date"], each["end_date"])
            for each in given.pop("dates")
        }
        return given | {"spans": spans}


class OwnDatesSerializer(TermDatesSerializer):
    time_zone = serializers.CharField(required=False, allow_blank=True, max_length=64)


class ScheduleTimeSerializer(serializers.Serializer):
    days = serializers.CharField(help_text=f"Letters of `{DAYS}`.")
    start = serializers.IntegerField(help_text="Minutes after midnight, on campus.")
    end = serializers.IntegerField()
    start_date = serializers.DateField(source="first", allow_null=True)
    end_date = serializers.DateField(source="last", allow_null=True)


class ScheduleSectionSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="section.id")
    section_id = serializers.CharField(source="section.key", help_text="The registrar's.")
    section = serializers.CharField(source="name")
    type = serializers.CharField(source="section.type")
    part_of_term = serializers.CharField(source="section.part_of_term")
    full = serializers.BooleanField()
    cancelled = serializers.BooleanField()
    arranged = serializers.BooleanField(help_text="Some or all of it has no fixed time.")
    meetings = ScheduleTimeSerializer(source="times", many=True)


class ScheduleClassSerializer(serializers.Serializer):
    code = serializers.CharField(source="entry.key")
    section = ScheduleSectionSerializer(source="option")


class ScheduleCourseSerializer(serializers.Serializer):
    code = serializers.CharField(source="key")
    title = serializers.CharField()
    active = serializers.BooleanField()
    options = ScheduleSectionSerializer(many=True)
    sections = serializers.SerializerMethodField(help_text="The ids of the chosen options.")
    locked = serializers.SerializerMethodField()
    missing = serializers.SerializerMethodField(help_text="The types still to choose from.")

    def get_sections(self, entry: Any) -> list[int]:
        return [each.section.id for each in entry.chosen]

    def get_locked(self, entry: Any) -> list[int]:
        return [each.section.id for each in entry.locked]

    def get_missing(self, entry: Any) -> list[str]:
        return [each.name for each in entry.missing]


class ScheduleClashSerializer(serializers.Serializer):
    one = ScheduleClassSerializer()
    other = ScheduleClassSerializer()
    certain = serializers.BooleanField(help_text="False if dates are missing to tell.")


class ScheduleLinksSerializer(serializers.Serializer):
    page = serializers.URLField()
    feed = serializers.URLField()


class ScheduleSerializer(serializers.Serializer):
    term = serializers.CharField(source="week.term", allow_null=True)
    courses = ScheduleCourseSerializer(source="week.entries", many=True)
    credits = serializers.ListField(
        source="week.credits", child=serializers.FloatField(), help_text="The least and the most."
    )
    clashes = ScheduleClashSerializer(source="week.collisions", many=True)
    undated = serializers.ListField(
        source="week.undated",
        child=serializers.CharField(),
        help_text="Parts of term whose dates the calendar needs. The whole term's name is empty.",
    )
    holidays = serializers.ListField(child=serializers.DateField())
    time_zone = serializers.CharField(help_text="Empty until you or staff give one.")
    links = ScheduleLinksSerializer(allow_null=True)


class ScheduleAlternativeSerializer(serializers.Serializer):
    classes = ScheduleClassSerializer(many=True)
    days = serializers.IntegerField()
    gaps = serializers.IntegerField(help_text="Minutes between classes, over the week.")


class ScheduleOutcomeSerializer(serializers.Serializer):
    alternatives = ScheduleAlternativeSerializer(many=True)
    blocking = serializers.ListField(
        child=serializers.CharField(), help_text="Courses that cannot go together."
    )
    reason = serializers.CharField(help_text="Why there is no alternative.")
    left_out = serializers.ListField(
        child=serializers.CharField(), help_text="Courses without sections in the term."
    )
