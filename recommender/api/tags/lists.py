"""A catalogue's tags, and their synonyms. A tag's name travels in the query or the body."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.api.parameters import MAX_LIMIT
from recommender.api.search import TypedField, next_page
from recommender.errors import Unknown
from recommender.models import Domain
from recommender.models.tags import MAX_TAG
from recommender.serving.filters import Gate
from recommender.tags import finding, synonyms

MAX_OFFSET = 10_000_000


class TagNameSerializer(serializers.Serializer):
    tag = serializers.CharField(max_length=MAX_TAG, help_text="Its name, in any letter case.")


class TagPaging(serializers.Serializer):
    limit = serializers.IntegerField(default=20, min_value=1, max_value=MAX_LIMIT)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_OFFSET)


class TagsParameters(TagPaging):
    q = TypedField(default="", help_text="The start of a word of the name.")


class TaggedParameters(TagNameSerializer, TagPaging):
    pass


class RelatedTagsParameters(TagNameSerializer):
    limit = serializers.IntegerField(default=12, min_value=1, max_value=finding.CANDIDATES)


class CountedTagSerializer(serializers.Serializer):
    tag = serializers.CharField(source="name")
    items = serializers.IntegerField(help_text=f"Counted up to {finding.MANY}.")
    has_more = serializers.BooleanField(help_text="Whether more items than that carry it.")


class TagListSerializer(serializers.Serializer):
    results = CountedTagSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class TaggedItemSerializer(serializers.Serializer):
    item = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField()
    people = serializers.IntegerField(help_text="How many gave it the tag.")


class TaggedSerializer(serializers.Serializer):
    tag = serializers.CharField(help_text="The main tag, if you named a synonym.")
    results = TaggedItemSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class SynonymSerializer(TagNameSerializer):
    into = serializers.CharField(max_length=MAX_TAG, help_text="The tag that it counts as.")


class SynonymListSerializer(serializers.Serializer):
    results = SynonymSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class TagsView(CatalogueView):
    @extend_schema(
        summary="The tags of listed items, the commonest first",
        parameters=[TagsParameters],
        responses=TagListSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        values = TagsParameters().run_validation(request.query_params)
        found = finding.listed((self.domain,), values["q"], values["limit"] + 1, values["offset"])
        return Response(_page(request, values, CountedTagSerializer(found, many=True).data))


class TaggedView(CatalogueView):
    @extend_schema(
        summary="The items that carry a tag, those most given it first",
        parameters=[TaggedParameters],
        responses=TaggedSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        values, domain = TaggedParameters().run_validation(request.query_params), self.domain
        tag = _named(domain, values["tag"])
        people = dict(finding.carriers(domain, tag.id, values["limit"] + 1, values["offset"]))
        rows = [
            {
                "item": item["key"],
                "title": item["title"],
                "url": domain.url(item),
                "people": people[item["id"]],
            }
            for item in filter(None, Gate(domain, self.viewer, {}).check(list(people)))
        ]
        return Response({"tag": tag.name, **_page(request, values, rows)})


class RelatedTagsView(CatalogueView):
    @extend_schema(
        summary="The tags that go with a tag",
        parameters=[RelatedTagsParameters],
        responses=TagListSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        values = RelatedTagsParameters().run_validation(request.query_params)
        tag = _named(self.domain, values["tag"])
        found = finding.related((self.domain,), tag.id, values["limit"])
        return Response(_page(request, values, CountedTagSerializer(found, many=True).data))


class SynonymsView(CatalogueView):
    """For staff, or the catalogue's read-write key."""

    @extend_schema(summary="Merged tags", parameters=[TagPaging], responses=SynonymListSerializer)
    def get(self, request: Request, catalogue: str) -> Response:
        values = TagPaging().run_validation(request.query_params)
        pairs = synonyms.merged(self.viewer, self.domain)[values["offset"] :][: values["limit"] + 1]
        return Response(_page(request, values, [{"tag": t, "into": main} for t, main in pairs]))

    @extend_schema(
        summary="Merge a tag into another", request=SynonymSerializer, responses=SynonymSerializer
    )
    def post(self, request: Request, catalogue: str) -> Response:
        values = SynonymSerializer().run_validation(request.data)
        tag = synonyms.merge(self.viewer, self.domain, values["tag"], values["into"])
        return Response({"tag": tag.name, "into": str(tag.synonym_of)})

    @extend_schema(summary="Undo a merge", parameters=[TagNameSerializer], responses={204: None})
    def delete(self, request: Request, catalogue: str) -> Response:
        values = TagNameSerializer().run_validation(request.query_params)
        synonyms.separate(self.viewer, self.domain, values["tag"])
        return Response(status=204)


def _named(domain: Domain, name: str) -> finding.Found:
    if (tag := finding.named((domain,), name)) is None:
        raise Unknown(_("No listed item carries that tag."))
    return tag


def _page(request: Request, values: dict[str, Any], rows: Any) -> dict[str, Any]:
    return {"results": rows[: values["limit"]], "next": next_page(request, values, len(rows))}
