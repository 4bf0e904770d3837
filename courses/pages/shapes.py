"""What the endpoints about one course answer."""

from typing import Any

from rest_framework import serializers

from courses.catalogue.distributions import REASONS


def _texts(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class CourseSerializer(serializers.Serializer):
    code = serializers.CharField(source="key")
    also = _texts("Its other codes.")
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site.")
    description = serializers.CharField(source="text")
    notes = serializers.CharField(help_text="From its teachers, in Markdown.")
    as_of = serializers.CharField(help_text="The term that the description is from.")
    retired = serializers.BooleanField(help_text="Its number now belongs to another course.")
    least_credits = serializers.FloatField(allow_null=True)
    most_credits = serializers.FloatField(allow_null=True)
    repeatable = serializers.BooleanField()
    repeat_limit = serializers.FloatField(allow_null=True, help_text="In credits.")
    attributes = _texts("The requirements that it meets.")
    offered = serializers.CharField()
    prerequisites = serializers.JSONField(
        allow_null=True,
        help_text="A code, or an object with `all`, `any`, `at_least` and `of`, `concurrent`,"
        " `check` or `advice`.",
    )
    prerequisite_text = serializers.CharField(help_text="The catalogue's own words.")
    exclusions = _texts("Courses that cannot earn credit beside this one.")
    unlocks = _texts("Courses whose prerequisites name this one.")
    gpa = serializers.FloatField(allow_null=True)
    review_count = serializers.IntegerField()
    stars = serializers.FloatField(allow_null=True)
    difficulty = serializers.FloatField(allow_null=True)
    hours = serializers.FloatField(allow_null=True, help_text="Of work in a week.")


class TeacherSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class GradesSerializer(serializers.Serializer):
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="By grade. Empty if none may be shown."
    )
    total = serializers.IntegerField(allow_null=True)
    gpa = serializers.FloatField(allow_null=True)


class TermGradesSerializer(GradesSerializer):
    term = serializers.CharField()


class InstructorGradesSerializer(GradesSerializer):
    id = serializers.IntegerField(source="instructor_id")
    name = serializers.CharField(source="label")


class WithheldGradesSerializer(serializers.Serializer):
    term = serializers.CharField()
    reason = serializers.CharField(help_text=f"One of: {', '.join(REASONS)}.")
    explanation = serializers.CharField()


class CourseGradesSerializer(GradesSerializer):
    code = serializers.CharField()
    term = serializers.CharField(allow_null=True)
    instructor = TeacherSerializer(allow_null=True)
    withheld = WithheldGradesSerializer(many=True, help_text="What `counts` may leave out.")
    terms = TermGradesSerializer(many=True, help_text="All of them, whatever was asked.")
    instructors = InstructorGradesSerializer(many=True, help_text="Likewise, over all terms.")


class ClockField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return "{:02}:{:02}".format(*divmod(value, 60))


class SectionMeetingSerializer(serializers.Serializer):
    type = serializers.CharField()
    arranged = serializers.BooleanField(help_text="It has no fixed time.")
    days = serializers.CharField(help_text="Letters of MTWRFSU.")
    start_time = ClockField(source="start", allow_null=True, help_text="Such as `13:30`.")
    end_time = ClockField(source="end", allow_null=True)
    start_date = serializers.DateField(allow_null=True)
    end_date = serializers.DateField(allow_null=True)
    room = serializers.CharField()


class SectionEntrySerializer(serializers.Serializer):
    code = serializers.CharField()
    section_id = serializers.CharField(source="key")
    section = serializers.CharField(source="label")
    status = serializers.CharField(help_text="Empty if unknown.")
    seats = serializers.IntegerField(allow_null=True)
    enrolled = serializers.IntegerField(allow_null=True)


class CourseSectionSerializer(SectionEntrySerializer):
    type = serializers.CharField()
    part_of_term = serializers.CharField()
    meetings = SectionMeetingSerializer(many=True)
    instructors = TeacherSerializer(many=True)
    also = SectionEntrySerializer(many=True, help_text="The same class under other codes.")


class CourseSectionsSerializer(serializers.Serializer):
    term = serializers.CharField(allow_null=True)
    terms = _texts("Every term with sections, newest first.")
    results = CourseSectionSerializer(many=True)
