"""The shape of an experiment's results, real or simulated."""

from rest_framework import serializers


def _matrix(help_text: str) -> serializers.ListField:
    row = serializers.ListField(child=serializers.IntegerField())
    return serializers.ListField(child=row, help_text=help_text)


class CellsSerializer(serializers.Serializer):
    already = serializers.IntegerField(help_text="Clicks by those who were already members.")
    joined = serializers.IntegerField()
    not_joined = serializers.IntegerField()
    conversion = serializers.FloatField(allow_null=True)


class PairSerializer(serializers.Serializer):
    a = serializers.CharField()
    b = serializers.CharField()
    wins_a = serializers.IntegerField()
    wins_b = serializers.IntegerField()
    e_value = serializers.FloatField()
    winner = serializers.CharField(help_text="Empty until it is decided.")
    progress = serializers.FloatField(help_text="Toward a verdict, from 0 to 1.")


class OrderStepSerializer(serializers.Serializer):
    arm = serializers.CharField()
    significant = serializers.BooleanField(help_text="Whether it has beaten the next one.")


class VotesSerializer(serializers.Serializer):
    wins = _matrix("How many people preferred the row's arm to the column's.")
    pairs = PairSerializer(many=True)
    order = OrderStepSerializer(many=True)
    winner = serializers.CharField(help_text="The arm that has beaten every other, or empty.")


class ChiSquaredSerializer(serializers.Serializer):
    statistic = serializers.FloatField()
    freedom = serializers.IntegerField()
    p_value = serializers.FloatField()


class ArmSerializer(serializers.Serializer):
    name = serializers.CharField()
    clicks = serializers.IntegerField()
    joins = serializers.IntegerField()
    views = serializers.IntegerField(help_text="Counted only for a layout, as is `shown_at`.")
    shown_at = serializers.ListField(child=serializers.IntegerField(), help_text="By position.")
    clicks_at = serializers.ListField(child=serializers.IntegerField(), help_text="By position.")
    position_test = ChiSquaredSerializer(allow_null=True)


class ExperimentResultsSerializer(serializers.Serializer):
    simulated = serializers.BooleanField()
    views = serializers.IntegerField()
    people = serializers.IntegerField(help_text="Those who clicked.")
    members = CellsSerializer(help_text="Of the item whose list it was.")
    non_members = CellsSerializer()
    arms = ArmSerializer(many=True)
    threshold = serializers.IntegerField(help_text="The E value that decides a pair.")
    joins = VotesSerializer(help_text="The primary outcome.")
    clicks = VotesSerializer()
    points = _matrix("Clicks on items that the row's arm ranked higher. They decide nothing.")
    clickers = serializers.ListField(
        child=serializers.IntegerField(), help_text="For a layout: people who clicked, by arm."
    )
    layout_test = ChiSquaredSerializer(allow_null=True, help_text="Whether `clickers` differ.")
