"""A third party's items."""

from collections import defaultdict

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
from recommender.importing.items import Link
from recommender.intake import items, rows
from recommender.models import Item
from recommender.sql import Among

MOST_KEYS = 200


class SentItemSerializer(serializers.Serializer):
    item = key_field()
    title = serializers.CharField(required=False, allow_blank=True, help_text="Or else the key.")
    description = serializers.CharField(required=False, allow_blank=True)
    category = either(
        {"type": "string"},
        {"type": "array", "items": {"type": "string"}},
        required=False,
        help_text="One name or several. They replace the item's own.",
    )
    language = serializers.CharField(required=False, allow_blank=True, help_text="ISO 639.")
    attributes = serializers.DictField(
        required=False, help_text="Merged with the item's own, by name. Null removes one."
    )
    hidden = serializers.BooleanField(required=False, help_text="It is then in no list.")


class StoredItemSerializer(serializers.Serializer):
    item = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    category = serializers.ListField(child=serializers.CharField())
    language = serializers.CharField()
    attributes = serializers.DictField()
    hidden = serializers.BooleanField()


class ItemKeys(serializers.Serializer):
    item = serializers.ListField(child=Parameter(rows.key), min_length=1, max_length=MOST_KEYS)


class ItemParameters(PageParameters):
    item = serializers.ListField(
        child=Parameter(rows.key), required=False, max_length=MOST_KEYS, help_text="Only these."
    )


class ItemsView(BatchView):
    @extend_schema(
        summary="The catalogue's items, oldest first",
        operation_id="list_items",
        parameters=[ItemParameters],
        responses=page_of("ItemPage", StoredItemSerializer),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Only a read-write key sees those that are hidden."""
        asked = self.asked(ItemParameters())
        own = Item.objects.filter(catalogue__key=catalogue)
        shown = own if self.viewer.manages else self.domain.listed()
        if "item" in asked:
            shown = shown.filter(key__in=Among(asked["item"], text=True))
        columns = ("id", "key", "title", "text", "language", "facts", "visibility")
        page, following = paged(request, asked, [shown.values(*columns)])
        links = Link.objects.filter(item__in=Among([row["id"] for row in page])).order_by("pk")
        categories = defaultdict(list)
        for pk, name in links.values_list("item", "category__name"):
            categories[pk].append(name)
        results = [
            {
                "item": row["key"],
                "title": row["title"],
                "description": row["text"],
                "category": categories[row["id"]],
                "language": row["language"],
                "attributes": row["facts"],
                "hidden": row["visibility"] == Item.Visibility.PRIVATE,
            }
            for row in page
        ]
        return Response({"results": results, "next": following})

    @extend_schema(
        summary="Add or change items",
        operation_id="put_items",
        request=SentItemSerializer(many=True),
        responses=BatchOutcomeSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """All of the batch or none of it. Fields that are left out stay as they are."""
        return self.store(items.put_items)

    @extend_schema(
        summary="Delete items, with their feedback",
        operation_id="delete_items",
        parameters=[ItemKeys],
        responses={204: None},
    )
    def delete(self, request: Request, catalogue: str) -> Response:
        items.delete_items(self.viewer, self.domain, self.asked(ItemKeys())["item"])
        return Response(status=status.HTTP_204_NO_CONTENT)
