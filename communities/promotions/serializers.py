"""What the pages' forms and the endpoints take, and what the endpoints give."""

from rest_framework import serializers

from communities.promotions.actions import MAX_BID


class BidSerializer(serializers.Serializer):
    keyword = serializers.CharField(max_length=300)
    amount = serializers.IntegerField(help_text=f"From 1 to {MAX_BID} credits. 0 withdraws it.")
    clicks = serializers.IntegerField(read_only=True)
    shown = serializers.BooleanField(read_only=True, help_text="Whether it is high enough.")


class GrantSerializer(serializers.Serializer):
    credits = serializers.IntegerField(help_text="A negative number takes credits back.")
    receipt = serializers.CharField(
        max_length=64, default="", help_text="Any new text. A retry with the same grants nothing."
    )


class BudgetSerializer(serializers.Serializer):
    credits = serializers.IntegerField()
    spent = serializers.IntegerField()
    bids = BidSerializer(many=True)


class PlacementSerializer(serializers.Serializer):
    item = serializers.CharField(source="key")
    title = serializers.CharField()
    url = serializers.CharField()
    token = serializers.CharField(source="offer_token", help_text="Report it when it is opened.")


class PlacementsSerializer(serializers.Serializer):
    sponsored = PlacementSerializer(many=True, help_text="Label them as sponsored.")


class OpeningSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=300)


class WaySerializer(serializers.Serializer):
    searches = serializers.IntegerField()
    coverage = serializers.FloatField(help_text="Their share of all searches.")
    clicks = serializers.IntegerField()
    credits = serializers.IntegerField()


class PromotionsSwitchSerializer(serializers.Serializer):
    enabled = serializers.BooleanField()


class PromotionsReportSerializer(PromotionsSwitchSerializer):
    searches = serializers.IntegerField(help_text="In the last 30 days.")
    by_keyword = WaySerializer()
    by_rewrite = WaySerializer()
