from rest_framework import serializers

from commons.site.api import NamedPersonSerializer
from courses.teaching.actions.editing import MAX_TEXT
from courses.teaching.comparison import MEASURES
from courses.teaching.models import MAX_NOTE, ErrorReport


class InstructorNameSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class TermMeanSerializer(serializers.Serializer):
    term = serializers.CharField()
    mean = serializers.FloatField()
    responses = serializers.IntegerField()
    department = serializers.FloatField(allow_null=True)


class QuestionSerializer(serializers.Serializer):
    question = serializers.CharField(source="text")
    mean = serializers.FloatField(help_text="Weighted by responses.")
    responses = serializers.IntegerField()
    department = serializers.FloatField(allow_null=True, help_text="Over the same terms.")
    terms = TermMeanSerializer(many=True)


class GivenGradesSerializer(serializers.Serializer):
    counts = serializers.DictField(child=serializers.IntegerField())
    total = serializers.IntegerField()
    gpa = serializers.FloatField(allow_null=True)


class InstructorRatingSerializer(serializers.Serializer):
    stars = serializers.FloatField()
    reviews = serializers.IntegerField()


class AboutCourseSerializer(serializers.Serializer):
    code = serializers.CharField(source="course.key")
    title = serializers.CharField(source="course.title")


class TeachingSerializer(AboutCourseSerializer):
    terms = serializers.ListField(child=serializers.CharField())
    grades = GivenGradesSerializer(allow_null=True)
    rating = InstructorRatingSerializer(allow_null=True)


class InstructorProfileSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="instructor.pk")
    name = serializers.CharField(source="instructor.name")
    department = serializers.CharField()
    courses = TeachingSerializer(many=True)
    evaluations = QuestionSerializer(many=True)


class OwnCourseSerializer(AboutCourseSerializer):
    unanswered = serializers.IntegerField()
    reports = serializers.IntegerField()


class InstructorClaimSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    instructor = InstructorNameSerializer(read_only=True)
    note = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
    approved = serializers.BooleanField(read_only=True)


class JudgedClaimSerializer(InstructorClaimSerializer):
    person = NamedPersonSerializer()


class CourseWordsSerializer(serializers.Serializer):
    description = serializers.CharField(max_length=MAX_TEXT, required=False, source="text")
    notes = serializers.CharField(
        max_length=MAX_TEXT, required=False, allow_blank=True, help_text="Markdown."
    )


class DepartmentStandingSerializer(serializers.Serializer):
    measure = serializers.ChoiceField(list(MEASURES))
    value = serializers.FloatField()
    department = serializers.FloatField(allow_null=True, help_text="The mean of `others`.")
    others = serializers.ListField(child=serializers.FloatField())


class UnansweredSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    overall = serializers.IntegerField()
    comment = serializers.CharField()


class TeacherAnswerSerializer(serializers.Serializer):
    text = serializers.CharField()


class CatalogueErrorSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    code = serializers.CharField(source="listing.course.key", read_only=True)
    text = serializers.CharField(max_length=MAX_NOTE)
    state = serializers.CharField(read_only=True, help_text=", ".join(ErrorReport.State.values))
    reply = serializers.CharField(read_only=True)


class SettlementSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField(["resolved", "dismissed"], source="state")
    reply = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
