from rest_framework import serializers

from courses.advice.grades.api import ExpectedGradeSerializer
from courses.advice.models import MAX_NAME, Sharing
from courses.advice.sharing import CHOICES
from courses.advice.wishes import AdviceParameters


class WhyParameters(AdviceParameters):
    code = serializers.CharField(max_length=100)


class AdviceNoteSerializer(serializers.Serializer):
    kind = serializers.CharField()
    text = serializers.CharField()


class AdvisedCourseSerializer(serializers.Serializer):
    code = serializers.CharField(source="key")
    title = serializers.CharField()
    url = serializers.CharField()
    reason = serializers.CharField(help_text="Empty in a friend's list.")
    fallback = serializers.BooleanField(help_text="It does not come from the workflow.")
    notes = AdviceNoteSerializer(
        many=True, help_text="What could not be checked, or is left to do."
    )
    expected = ExpectedGradeSerializer(
        allow_null=True, help_text="Your own grade, never a friend's."
    )
    token = serializers.CharField()


class WiderGroupSerializer(serializers.Serializer):
    name = serializers.CharField()
    query = serializers.CharField(help_text="The query string that asks for it.")


class AdviceSerializer(serializers.Serializer):
    query = serializers.CharField(help_text="What was asked, with a subject's kept workflow.")
    term = serializers.CharField()
    notice = serializers.CharField(help_text="Says so if there are no reviews, or no record.")
    too_few = serializers.BooleanField(help_text="The group is too small to advise.")
    wider = WiderGroupSerializer(many=True)
    results = AdvisedCourseSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class WhereaboutsSerializer(serializers.Serializer):
    code = serializers.CharField(source="course.key")
    rank = serializers.IntegerField(allow_null=True)
    causes = AdviceNoteSerializer(many=True)


class AdviceWorkflowSerializer(serializers.Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    parameters = serializers.DictField(help_text="By name, as in the workflow's file.")


class AdviceFriendSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class AdviceOptionsSerializer(serializers.Serializer):
    workflows = AdviceWorkflowSerializer(many=True)
    terms = serializers.ListField(child=serializers.CharField())
    friends = AdviceFriendSerializer(many=True, help_text="Those who let you see their advice.")


class PresetSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(
        required=False, max_length=MAX_NAME, help_text="Without one, it is kept for its subject."
    )
    subject = serializers.CharField(read_only=True)
    query = serializers.CharField(max_length=10_000, help_text="A query string of the advice.")


class AdviceSharingSerializer(serializers.ModelSerializer[Sharing]):
    class Meta:
        model = Sharing
        fields = CHOICES
        extra_kwargs = {
            "courses": {"help_text": "Friends may see which courses you have taken."},
            "opinions": {
                "help_text": "Your stars and pooled grades count in averages of friends, from "
                "which a friend might work them out, and so which review is yours."
            },
            "view": {
                "help_text": "Friends may see your advice, which hints at your courses, "
                "programs and taste."
            },
        }


class DismissedCourseSerializer(serializers.Serializer):
    code = serializers.CharField(source="key")
    title = serializers.CharField()
