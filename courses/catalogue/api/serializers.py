from rest_framework import serializers

from courses.catalogue import corrections
from courses.catalogue.models import Course
from courses.catalogue.prerequisites import to_text


class CorrectionSerializer(serializers.Serializer):
    dry_run = serializers.BooleanField(default=False, help_text="Answer, but change nothing.")


class CourseMergeSerializer(CorrectionSerializer):
    into = serializers.CharField(max_length=255, help_text="The code that the course keeps.")


class DetachSerializer(CorrectionSerializer):
    listing = serializers.IntegerField(help_text="An `id` from the course's `listings/`.")


class SplitSerializer(CorrectionSerializer):
    term = serializers.CharField(help_text="The first in which the number means a new course.")


class NewRuleSerializer(CorrectionSerializer):
    text = serializers.CharField(allow_blank=True, help_text="Blank for no prerequisites.")


class RunSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    code = serializers.CharField()
    since = serializers.CharField(help_text="Its first term with this meaning, or blank.")
    before = serializers.CharField(help_text="Its first term with another meaning, or blank.")


class ContentsSerializer(serializers.Serializer):
    code = serializers.CharField()
    title = serializers.CharField()
    listings = RunSerializer(many=True)
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text=", ".join(corrections.COUNTED)
    )


class EffectSerializer(serializers.Serializer):
    course = serializers.CharField(help_text="The merged, the detached or the newer one.")
    before = ContentsSerializer(many=True)
    after = ContentsSerializer(many=True)


class SuspectSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="reused, to split, or renumbered, to merge.")
    course = serializers.CharField()
    term = serializers.CharField()
    old_title = serializers.CharField()
    new_title = serializers.CharField()
    other = serializers.CharField(allow_null=True, help_text="The course's old number.")


class CourseRuleSerializer(serializers.Serializer):
    code = serializers.CharField(source="key")
    catalogue_text = serializers.CharField(source="prerequisite_text")
    rule = serializers.JSONField(source="prerequisites", allow_null=True)
    text = serializers.SerializerMethodField()
    corrected = serializers.SerializerMethodField()

    def get_text(self, course: Course) -> str:
        return to_text(course.prerequisites)

    def get_corrected(self, course: Course) -> bool:
        return "prerequisites" in course.edited
