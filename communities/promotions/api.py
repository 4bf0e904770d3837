from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from commons.site.api import done
from commons.site.models import SiteSettings
from communities.api.base import Endpoint
from communities.promotions import actions, auction
from communities.promotions import serializers as shapes
from communities.promotions.report import report
from communities.promotions.standing import standing
from recommender.api.search import TypedField


class PlacementParameters(serializers.Serializer):
    q = TypedField()


class PlacementsView(Endpoint):
    @extend_schema(
        summary="The sponsored communities for a search",
        parameters=[PlacementParameters],
        responses=shapes.PlacementsSerializer,
    )
    def get(self, request: Request) -> Response:
        text = PlacementParameters().run_validation(request.query_params)["q"]
        found = auction.placements(request._request, text)
        return Response(shapes.PlacementsSerializer({"sponsored": found}).data)

    @extend_schema(
        summary="Report a click on one", request=shapes.OpeningSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        """It is charged once a day for each person and community."""
        if offer := auction.read(shapes.OpeningSerializer().run_validation(request.data)["token"]):
            actions.click(self.viewer, auction.payer_of(request._request), offer)
        return done()


class BidsView(Endpoint):
    @extend_schema(summary="A community's credits and bids", responses=shapes.BudgetSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.BudgetSerializer(standing(self.actor, self.community())).data)

    @extend_schema(
        summary="Set a bid", request=shapes.BidSerializer, responses=shapes.BudgetSerializer
    )
    def post(self, request: Request, slug: str) -> Response:
        community, given = self.community(), shapes.BidSerializer().run_validation(request.data)
        actions.bid(self.actor, community, given["keyword"], given["amount"])
        return self.get(request, slug)


class CreditsView(Endpoint):
    @extend_schema(
        summary="Grant credits (staff)",
        request=shapes.GrantSerializer,
        responses=shapes.BudgetSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        community = self.community()
        actions.grant(
            self.actor, community, **shapes.GrantSerializer().run_validation(request.data)
        )
        return Response(shapes.BudgetSerializer(standing(self.actor, community)).data)


class PromotionsView(Endpoint):
    @extend_schema(
        summary="Promotions' coverage and clicks (staff)",
        responses=shapes.PromotionsReportSerializer,
    )
    def get(self, request: Request) -> Response:
        facts = report(self.actor)._asdict() | {"enabled": SiteSettings.current().promotions}
        return Response(shapes.PromotionsReportSerializer(facts).data)

    @extend_schema(
        summary="Switch promotions on or off (staff)",
        request=shapes.PromotionsSwitchSerializer,
        responses=shapes.PromotionsReportSerializer,
    )
    def put(self, request: Request) -> Response:
        given = shapes.PromotionsSwitchSerializer().run_validation(request.data)
        actions.switch(self.actor, given["enabled"])
        return self.get(request)
