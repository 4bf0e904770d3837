"""What a third party's people did with its items."""

from django.db.models import Value
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.keyed.batches import (
    BatchOutcomeSerializer,
    BatchView,
    Parameter,
    either,
    key_field,
)
from recommender.api.paging import PageParameters, page_of, paged
from recommender.importing.feedback import moment_of
from recommender.intake import feedback, rows
from recommender.models import Item, Person
from recommender.models.domain import require_manager
from recommender.sql import Among


class SentFeedbackSerializer(serializers.Serializer):
    user = key_field()
    item = key_field()
    kind = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="Any word, such as `buy`. `rating` needs a value, and `dismiss` counts against.",
    )
    value = serializers.FloatField(required=False, allow_null=True, help_text="How much.")
    time = either(
        {"type": "string"}, {"type": "number"}, required=False, help_text="ISO 8601, or Unix time."
    )


class StoredFeedbackSerializer(serializers.Serializer):
    user = serializers.CharField()
    item = serializers.CharField()
    kind = serializers.CharField()
    value = serializers.FloatField(allow_null=True)
    time = serializers.DateTimeField(allow_null=True)


class FeedbackFilters(serializers.Serializer):
    user = Parameter(rows.key, required=True)
    item = Parameter(rows.key)
    kind = Parameter(feedback.READERS["kind"])
    time = Parameter(rows.moment, help_text="Exactly this time.")


class FeedbackParameters(FeedbackFilters, PageParameters):
    user = Parameter(rows.key)


class FeedbackView(BatchView):
    @extend_schema(
        summary="The catalogue's interactions and then its ratings, item by item",
        operation_id="list_feedback",
        parameters=[FeedbackParameters],
        responses=page_of("FeedbackPage", StoredFeedbackSerializer),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """It needs a read-write key."""
        require_manager(self.viewer, catalogue)
        asked = self.asked(FeedbackParameters())
        interactions, ratings = feedback.matching(self.domain, **asked)
        overall = ratings.filter(aspect="").annotate(kind=Value(feedback.RATING))
        columns = ("id", "item_id", "person_id", "kind", "value", "time")
        tables = [interactions.values(*columns), overall.values(*columns)]
        page, following = paged(request, asked, tables, by="item_id")
        # With a join, SQLite would sort the whole catalogue for each page.
        users, items = (
            dict(table.filter(pk__in=Among([row[column] for row in page])).values_list("pk", "key"))
            for table, column in ((Person.objects, "person_id"), (Item.objects, "item_id"))
        )
        results = [
            {
                "user": users[row["person_id"]],
                "item": items[row["item_id"]],
                "kind": row["kind"],
                "value": row["value"],
                "time": moment_of(row["time"]),
            }
            for row in page
            if row["person_id"] in users and row["item_id"] in items  # Or deleted just now.
        ]
        return Response({"results": results, "next": following})

    @extend_schema(
        summary="Add feedback and ratings",
        operation_id="put_feedback",
        request=SentFeedbackSerializer(many=True),
        responses=BatchOutcomeSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """All of the batch or none of it. Unknown people and items are created."""
        return self.store(feedback.put_feedback)

    @extend_schema(
        summary="Delete one person's feedback, or some of it",
        operation_id="delete_feedback",
        parameters=[FeedbackFilters],
        responses={204: None},
    )
    def delete(self, request: Request, catalogue: str) -> Response:
        feedback.delete_feedback(self.viewer, self.domain, **self.asked(FeedbackFilters()))
        return Response(status=status.HTTP_204_NO_CONTENT)
