from typing import Any

from rest_framework import serializers

from courses.catalogue import codes, terms
from courses.planning.checking import Kind, Offered
from courses.planning.plans.models import MAX_NAME, Planned
from courses.planning.programs.api.serializers import AuditSerializer
from courses.planning.programs.declared import MAX_DECLARED


def _term(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        max_length=terms.MAX_TERM, required=False, help_text="Such as “Fall 2030”.", **options
    )


def _programs(help_text: str, **options: Any) -> serializers.ListField:
    ids = serializers.IntegerField(min_value=1, max_value=2**31)
    return serializers.ListField(child=ids, max_length=MAX_DECLARED, help_text=help_text, **options)


class NewPlanSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME, required=False)


class PlanCopySerializer(NewPlanSerializer):
    programs = _programs("Other programs to plan for, by id.", required=False)


class PlanSwitchQuerySerializer(serializers.Serializer):
    programs = _programs("By id.", min_length=1)


class PlanSettingsSerializer(NewPlanSerializer):
    seasons = serializers.ListField(
        child=serializers.ChoiceField(list(terms.SEASONS)), max_length=4, required=False
    )
    first = _term()
    last = _term()
    max_credits = serializers.FloatField(required=False, help_text="In one term.")
    programs = _programs("By id. None means those that you follow.", required=False)
    main = serializers.BooleanField(required=False, help_text="True makes it your main plan.")


class PlanAdditionSerializer(serializers.Serializer):
    code = serializers.CharField(max_length=codes.MAX_CODE)
    term = _term()
    credits = serializers.FloatField(required=False)


class PlannedChangeSerializer(serializers.Serializer):
    term = _term()
    credits = serializers.FloatField(required=False)
    fixed = serializers.BooleanField(required=False, help_text="Completing does not move it.")
    waived = serializers.BooleanField(required=False, help_text="All of its prerequisites.")
    conditions = serializers.DictField(
        child=serializers.ChoiceField(Planned.Settled.values, allow_blank=True),
        required=False,
        help_text="By the words of each condition. An empty state means open.",
    )


class PlanUndoSerializer(serializers.Serializer):
    version = serializers.IntegerField(required=False, help_text="Refuse if it is not the plan’s.")


class PlanFindingSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of: {', '.join(Kind)}.")
    blocks = serializers.BooleanField(help_text="False for a warning.")
    text = serializers.CharField()
    conditions = serializers.ListField(child=serializers.CharField())
    lacking = serializers.ListField(child=serializers.CharField())


class PlannedSerializer(PlannedChangeSerializer):
    id = serializers.IntegerField()
    code = serializers.CharField()
    title = serializers.CharField()
    suggested = serializers.BooleanField(help_text="Completing the plan added it.")
    offered = serializers.CharField(help_text=f"One of: {', '.join(Offered)}.")
    findings = PlanFindingSerializer(many=True)


class PlanTermSerializer(serializers.Serializer):
    name = serializers.CharField()
    credits = serializers.FloatField()
    findings = PlanFindingSerializer(many=True)
    courses = PlannedSerializer(many=True)


class PlanProgramSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    unit = serializers.CharField(help_text="courses, credits, parts or hand")
    state = serializers.CharField(help_text="done, planned, check or missing")
    need = serializers.FloatField()
    done = serializers.FloatField()
    planned = serializers.FloatField()
    courses = serializers.ListField(child=serializers.CharField(), help_text="Codes that count.")
    parts = serializers.ListField(
        child=serializers.DictField(), help_text="Its requirements, in this shape without `id`."
    )


class PlanProgressSerializer(serializers.Serializer):
    met = serializers.BooleanField(help_text="No course is missing, counting the planned ones.")
    programs = PlanProgramSerializer(many=True)


class PlanSummarySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    main = serializers.BooleanField()


class PlanSerializer(PlanSummarySerializer, PlanSettingsSerializer):
    """For the schema. `shapes.whole` builds it without the cost of a serializer for each course."""

    version = serializers.IntegerField()
    last_change = serializers.CharField(help_text="What undoing would take back.")
    valid = serializers.BooleanField(help_text="Whether no finding blocks.")
    earned_credits = serializers.FloatField()
    planned_credits = serializers.FloatField()
    terms = PlanTermSerializer(many=True)
    overdue = PlannedSerializer(many=True, help_text="In past terms, and not in your record.")
    progress = PlanProgressSerializer()


class PlanSwitchSerializer(serializers.Serializer):
    carried = serializers.ListField(child=serializers.CharField(), help_text="Codes that count.")
    spare = serializers.ListField(child=serializers.CharField())
    progress = AuditSerializer()
