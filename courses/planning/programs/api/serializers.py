import json
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from courses.planning.programs.format import files
from courses.planning.programs.format.schema import Definition
from courses.planning.programs.models import Program
from courses.planning.programs.progress import Audit


class ProgramSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    key = serializers.CharField()
    title = serializers.CharField()
    kind = serializers.CharField(help_text="major, minor or general")
    own = serializers.SerializerMethodField()
    url = serializers.CharField(source="get_absolute_url")

    def get_own(self, program: Program) -> bool:
        return program.owner_id is not None


class ProgramDetailSerializer(ProgramSerializer):
    version = serializers.CharField()
    definition = serializers.DictField(source="read.plain")
    text = serializers.SerializerMethodField(help_text="The definition as YAML.")

    def get_text(self, program: Program) -> str:
        return files.write_one(program.read())


class ProgramTextSerializer(serializers.Serializer):
    text = serializers.CharField(
        required=False, trim_whitespace=False, help_text="One program, in YAML or JSON."
    )
    definition = serializers.JSONField(required=False, help_text="Or the same as an object.")

    def read(self) -> Definition:
        given = self.validated_data
        return files.read_one(given.get("text") or json.dumps(given.get("definition")))


class NewProgramSerializer(ProgramTextSerializer):
    official = serializers.BooleanField(default=False, help_text="For everybody. Staff only.")


class ProgramChangeSerializer(ProgramTextSerializer):
    version = serializers.CharField(default="", help_text="Refuse if it is no longer this one.")


class ProgramCheckSerializer(serializers.Serializer):
    definition = serializers.DictField()
    notes = serializers.ListField(child=serializers.CharField())


class CountedCourseSerializer(serializers.Serializer):
    code = serializers.CharField(source="traits.code")
    title = serializers.CharField(source="traits.title")
    credits = serializers.FloatField()
    done = serializers.BooleanField()


class RequirementStandingSerializer(serializers.Serializer):
    name = serializers.CharField(source="part.name")
    rule = serializers.CharField(source="part.rule")
    unit = serializers.CharField(source="part.unit", help_text="courses, credits, parts or hand")
    mark = serializers.CharField(source="part.mark", help_text="To tick it, if it is by hand.")
    state = serializers.CharField(help_text="done, planned, check or missing")
    need = serializers.FloatField(help_text="For parts, in courses, with four credits as one.")
    done = serializers.FloatField()
    planned = serializers.FloatField()
    missing = serializers.FloatField()
    courses = CountedCourseSerializer(source="pieces", many=True)
    options = serializers.SerializerMethodField(help_text="Codes that would help to fill it.")
    parts = serializers.SerializerMethodField(help_text="Each has this same shape.")

    def get_options(self, standing: Any) -> list[str]:
        return [course.code for course in standing.fillers]

    def get_parts(self, standing: Any) -> list[dict[str, Any]]:
        return list(RequirementStandingSerializer(standing.parts, many=True).data)


class ProgramProgressSerializer(serializers.Serializer):
    program = ProgramSerializer()
    state = serializers.CharField(source="root.state")
    requirements = RequirementStandingSerializer(source="root.parts", many=True)


class CountsTowardSerializer(serializers.Serializer):
    program = serializers.IntegerField()
    requirement = serializers.CharField()


class CourseUseSerializer(serializers.Serializer):
    course = CountedCourseSerializer()
    toward = CountsTowardSerializer(many=True)


class AuditSerializer(serializers.Serializer):
    met = serializers.BooleanField(help_text="No course is missing, counting the planned ones.")
    proven = serializers.BooleanField(help_text="No better assignment of courses exists.")
    programs = ProgramProgressSerializer(source="detailed", many=True)
    courses = serializers.SerializerMethodField()

    @extend_schema_field(CourseUseSerializer(many=True))
    def get_courses(self, audit: Audit) -> Any:
        uses = [
            {"course": piece, "toward": [{"program": p.pk, "requirement": r.name} for p, r in its]}
            for piece, its in audit.toward()
        ]
        return CourseUseSerializer(uses, many=True).data
