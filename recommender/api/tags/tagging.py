"""One item's tags, and a third party's taggings in batches."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView, KeyedView
from recommender.api.keyed.batches import Parameter
from recommender.api.tags.lists import TagNameSerializer
from recommender.intake import rows, taggings
from recommender.models import Item
from recommender.models.tags import MAX_TAG
from recommender.tags import actions
from recommender.tags.box import box_of

MOST_ROWS = 1000


class TagSubjectSerializer(serializers.Serializer):
    item = Parameter(rows.key, required=True, help_text="The item's key.")


class ItemAndTagSerializer(TagSubjectSerializer, TagNameSerializer):
    pass


class OwnTagsSerializer(TagSubjectSerializer):
    tags = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TAG), min_length=1, max_length=actions.MOST_EACH
    )


class ChipSerializer(serializers.Serializer):
    tag = serializers.CharField(source="name")
    people = serializers.IntegerField(help_text="How many gave it. Nobody is told who.")
    own = serializers.BooleanField(help_text="Whether you are one of them.")


class ItemTagsSerializer(serializers.Serializer):
    tags = ChipSerializer(many=True, source="chips")
    barred = serializers.ListField(
        child=serializers.CharField(), help_text="Empty unless you may bar tags here."
    )


class TaggingSerializer(ItemAndTagSerializer):
    user = Parameter(rows.key, required=True)
    time = serializers.DateTimeField(required=False, help_text="The default is now.")


class TaggingsSerializer(serializers.Serializer):
    taggings = serializers.ListField(child=TaggingSerializer(), min_length=1, max_length=MOST_ROWS)


class ChangedTaggingsSerializer(serializers.Serializer):
    changed = serializers.IntegerField(help_text="The others were already so.")


def _in_body(summary: str, body: Any = ItemAndTagSerializer) -> Any:
    return extend_schema(summary=summary, request=body, responses=ItemTagsSerializer)


def _in_query(summary: str, query: Any = ItemAndTagSerializer) -> Any:
    return extend_schema(summary=summary, parameters=[query], responses={200: ItemTagsSerializer})


class _AboutAnItem(CatalogueView):
    def tags_of(self, item: Item) -> Response:
        return Response(ItemTagsSerializer(box_of(self.viewer, self.domain, item.pk)).data)

    def act(self, action: Callable[..., None], data: Any) -> Response:
        values = ItemAndTagSerializer().run_validation(data)
        item = actions.find_item(self.viewer, self.domain, values["item"])
        action(self.viewer, self.domain, item, values["tag"])
        return self.tags_of(item)


class ItemTagsView(_AboutAnItem):
    @_in_query("An item's tags, the commonest first", TagSubjectSerializer)
    def get(self, request: Request, catalogue: str) -> Response:
        key = TagSubjectSerializer().run_validation(request.query_params)["item"]
        return self.tags_of(actions.find_item(self.viewer, self.domain, key))

    @_in_body("Give an item your tags", OwnTagsSerializer)
    def post(self, request: Request, catalogue: str) -> Response:
        values = OwnTagsSerializer().run_validation(request.data)
        item = actions.find_item(self.viewer, self.domain, values["item"])
        actions.tag(self.viewer, self.domain, item, values["tags"])
        return self.tags_of(item)

    @_in_query("Take back a tag of yours")
    def delete(self, request: Request, catalogue: str) -> Response:
        return self.act(actions.withdraw, request.query_params)


class BarredTagsView(_AboutAnItem):
    """For an item's owners or teachers, staff, or the catalogue's read-write key."""

    @_in_body("Take a tag off an item, or turn down a prediction")
    def post(self, request: Request, catalogue: str) -> Response:
        return self.act(actions.bar, request.data)

    @_in_query("Allow a barred tag again")
    def delete(self, request: Request, catalogue: str) -> Response:
        return self.act(actions.allow, request.query_params)


class ConfirmedTagsView(_AboutAnItem):
    @_in_body("Confirm a predicted tag, as an owner, a teacher or staff")
    def post(self, request: Request, catalogue: str) -> Response:
        return self.act(actions.confirm, request.data)


class TaggingsView(KeyedView):
    @extend_schema(
        summary="Add your people's tags, all or none",
        request=TaggingsSerializer,
        responses=ChangedTaggingsSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """A new person is created. The items must exist."""
        sent = TaggingsSerializer().run_validation(request.data)["taggings"]
        return Response({"changed": taggings.add(self.viewer, self.domain, sent)})


class WithdrawnTaggingsView(KeyedView):
    @extend_schema(
        summary="Take back your people's tags, all or none",
        request=TaggingsSerializer,
        responses=ChangedTaggingsSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        sent = TaggingsSerializer().run_validation(request.data)["taggings"]
        return Response({"changed": taggings.withdraw(self.viewer, self.domain, sent)})
