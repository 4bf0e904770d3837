from rest_framework import serializers

from courses.reviews.models import FEW, MAX_HOURS, MAX_TEXT, STARS


def _scale(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=STARS[0], max_value=STARS[-1], allow_null=True, default=None, help_text=help_text
    )


class ReviewFactsSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True, help_text="Random.")
    overall = serializers.IntegerField(min_value=STARS[0], max_value=STARS[-1])
    teaching = _scale("5 is the best.")
    difficulty = _scale("5 is the hardest.")
    hours = serializers.IntegerField(
        min_value=0, max_value=MAX_HOURS, allow_null=True, default=None, help_text="In a week."
    )
    comment = serializers.CharField(max_length=MAX_TEXT, allow_blank=True, default="")
    accurate = serializers.IntegerField(read_only=True, help_text="Votes for it.")
    inaccurate = serializers.IntegerField(read_only=True, help_text="Votes against it.")


class OwnReviewSerializer(ReviewFactsSerializer):
    code = serializers.CharField(source="course.key", read_only=True)
    instructor = serializers.IntegerField(
        source="instructor_id", allow_null=True, default=None, help_text="An instructor’s id."
    )


class ReviewAnswerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    instructor_id = serializers.IntegerField()
    instructor = serializers.CharField()
    text = serializers.CharField()
    mine = serializers.BooleanField()


class ReviewSerializer(ReviewFactsSerializer):
    instructor = serializers.CharField(
        allow_null=True, help_text=f"Null until {FEW} reviews of the course name them."
    )
    mine = serializers.BooleanField()
    my_vote = serializers.BooleanField(allow_null=True)
    answers = ReviewAnswerSerializer(many=True)


class ReviewSummarySerializer(serializers.Serializer):
    count = serializers.IntegerField(source="course.review_count")
    comments = serializers.IntegerField(source="summary.comments")
    overall = serializers.FloatField(source="course.stars", allow_null=True)
    teaching = serializers.FloatField(source="summary.teaching", allow_null=True)
    difficulty = serializers.FloatField(source="course.difficulty", allow_null=True)
    hours = serializers.FloatField(source="course.hours", allow_null=True)
    histogram = serializers.ListField(
        child=serializers.IntegerField(), source="summary.histogram", help_text="One star first."
    )


class ReviewVoteSerializer(serializers.Serializer):
    accurate = serializers.BooleanField()


class RemovalSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    code = serializers.CharField()
    comment = serializers.CharField()
    removed = serializers.DateTimeField()
    earlier = serializers.IntegerField(help_text="How many of the author’s were removed before it.")
    bars = serializers.BooleanField(help_text="Whether it bars the author from reviewing.")
