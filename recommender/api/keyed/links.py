"""A third party's “if you like this, try that”."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.keyed.batches import BatchOutcomeSerializer, BatchView, Parameter
from recommender.api.paging import PageParameters, page_of, paged
from recommender.intake import links, rows


class ItemLinkSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()


class LinksFrom(serializers.Serializer):
    source = Parameter(rows.key, required=True)  # type: ignore[assignment]
    target = Parameter(rows.key)


class LinkParameters(LinksFrom, PageParameters):
    source = Parameter(rows.key)  # type: ignore[assignment]


class LinksView(BatchView):
    @extend_schema(
        summary="The catalogue's links, oldest first",
        operation_id="list_links",
        parameters=[LinkParameters],
        responses=page_of("LinkPage", ItemLinkSerializer),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Only a read-write key sees those of hidden items."""
        asked = self.asked(LinkParameters())
        found = links.links_in(self.domain, **{e: asked[e] for e in links.ENDS if e in asked})
        if not self.viewer.manages:
            found = found.filter(source__in=self.domain.listed(), target__in=self.domain.listed())
        page, following = paged(request, asked, [found.values("id", "source__key", "target__key")])
        results = [{end: row[f"{end}__key"] for end in links.ENDS} for row in page]
        return Response({"results": results, "next": following})

    @extend_schema(
        summary="Add links",
        operation_id="put_links",
        request=ItemLinkSerializer(many=True),
        responses=BatchOutcomeSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """All of the batch or none of it. They count from the next build."""
        return self.store(links.put_links)

    @extend_schema(
        summary="Delete one link, or all that lead from an item",
        operation_id="delete_links",
        parameters=[LinksFrom],
        responses={204: None},
    )
    def delete(self, request: Request, catalogue: str) -> Response:
        links.delete_links(self.viewer, self.domain, **self.asked(LinksFrom()))
        return Response(status=status.HTTP_204_NO_CONTENT)
