"""Curating a community's grid, and deciding where the community is shown."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import User
from commons.site.api import Paging, bodiless, done
from commons.site.gate import MayRead
from communities import grid_reports
from communities.actions import curating, refusing, suggesting
from communities.api.base import Endpoint
from communities.models import Community, Suggestion
from communities.models.suggestion import MAX_NOTE
from communities.permissions import may_manage, require_manager
from recommender.serving import curation
from recommender.serving.query import ALL_MEASURES, DEFAULT_MEASURE
from recommender.serving.trials import default_measure
from recommender.sql import Among


class CommunityKeys(serializers.ListField):
    """The keys of listed communities. Any other is as unknown as one that does not exist."""

    child = serializers.CharField()

    def to_internal_value(self, data: Any) -> list[Community]:
        keys = super().to_internal_value(data)
        listed = Community.objects.listed().filter(key__in=Among(keys, text=True))
        found = {community.key: community for community in listed}
        if missing := [key for key in keys if key not in found]:
            raise serializers.ValidationError(
                _("No listed community has the key “%s”.") % missing[0]
            )
        return [found[key] for key in keys]

    def to_representation(self, data: Any) -> list[str]:
        return [community.key for community in data]


class CurationSerializer(serializers.Serializer):
    pinned = CommunityKeys(max_length=curation.MAX_PINNED, help_text="In the grid's order.")
    removed = CommunityKeys(max_length=curation.MAX_REMOVED)


class MethodSerializer(serializers.Serializer):
    measure = serializers.ChoiceField(ALL_MEASURES, default=DEFAULT_MEASURE)
    dial = serializers.FloatField(min_value=0, max_value=1, allow_null=True, default=None)
    off = serializers.BooleanField(default=False)


class EditSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    time = serializers.DateTimeField()
    person = serializers.IntegerField(source="person.pk", allow_null=True)
    action = serializers.CharField()
    text = serializers.CharField()
    undone = serializers.BooleanField()


class PlaceSerializer(serializers.Serializer):
    item = serializers.CharField(source="item.key")
    title = serializers.CharField(source="item.title")
    position = serializers.IntegerField(allow_null=True, help_text="On its first grid, from 1.")
    views = serializers.IntegerField()
    clicks = serializers.IntegerField()
    joins = serializers.IntegerField()


class RefusalsSerializer(serializers.Serializer):
    everywhere = serializers.BooleanField(default=False)
    categories = serializers.ListField(child=serializers.CharField(), max_length=1000, default=list)
    communities = CommunityKeys(source="places", max_length=1000, default=list)


class SuggestionSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    related = serializers.CharField(source="related.key", help_text="A community's key.")
    note = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
    person = serializers.IntegerField(source="person_id", read_only=True)
    answer = serializers.CharField(source="state", read_only=True)
    created = serializers.DateTimeField(read_only=True)


class OfOneCommunity(Endpoint, generics.GenericAPIView):
    permission_classes = [MayRead, IsAuthenticated]
    queryset = Suggestion.objects.none()

    def target(self) -> tuple[User, Community]:
        return self.actor, self.community()

    def managed(self) -> tuple[User, Community]:
        actor, community = self.target()
        require_manager(actor, community)
        return actor, community

    def values(self) -> dict[str, Any]:
        return self.get_serializer().run_validation(self.request.data)


class CurationView(OfOneCommunity):
    serializer_class = CurationSerializer

    @extend_schema(summary="What is pinned to the grid, and removed from it")
    def get(self, request: Request, slug: str) -> Response:
        now = curation.current(self.managed()[1])
        lists = {name: curating.listed_among(getattr(now, name)) for name in ("pinned", "removed")}
        return Response(CurationSerializer(lists).data)

    @extend_schema(summary="Replace both lists")
    def put(self, request: Request, slug: str) -> Response:
        curating.set_all(*self.managed(), **self.values())
        return self.get(request, slug)


class MethodView(OfOneCommunity):
    serializer_class = MethodSerializer

    @extend_schema(summary="The grid's measure and dial, and whether it is off")
    def get(self, request: Request, slug: str) -> Response:
        community = self.managed()[1]
        now = curation.current(community)
        usual = default_measure(community.catalogue_id) if now.dial is None else DEFAULT_MEASURE
        return Response({"measure": now.measure or usual, "dial": now.dial, "off": now.off})

    @extend_schema(summary="Set all three")
    def put(self, request: Request, slug: str) -> Response:
        target, values = self.managed(), self.values()
        curating.choose_method(*target, values["measure"], values["dial"])
        curating.switch(*target, off=values["off"])
        return self.get(request, slug)


class EditsView(OfOneCommunity):
    serializer_class = EditSerializer
    pagination_class = Paging

    @extend_schema(summary="The grid's history, newest first", responses=EditSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        page = self.paginate_queryset(grid_reports.edits(*self.target())) or []
        entries = grid_reports.described(page)
        return self.get_paginated_response(EditSerializer(entries, many=True).data)


class UndoView(OfOneCommunity):
    @bodiless("Undo the latest edit")
    def post(self, request: Request, slug: str, edit_id: int) -> Response:
        curating.undo(*self.target(), edit_id)
        return done()


class PlacesView(OfOneCommunity):
    @extend_schema(summary="Where it is shown, over 30 days", responses=PlaceSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(PlaceSerializer(grid_reports.places(*self.target()), many=True).data)


class RefusalsView(OfOneCommunity):
    serializer_class = RefusalsSerializer

    @extend_schema(summary="The grids on which it refuses to be shown")
    def get(self, request: Request, slug: str) -> Response:
        return Response(RefusalsSerializer(refusing.refusals_of(*self.target())).data)

    @extend_schema(summary="Replace its refusals")
    def put(self, request: Request, slug: str) -> Response:
        (actor, community), values = self.managed(), self.values()
        values["categories"] = [refusing.category_named(community, n) for n in values["categories"]]
        refusing.set_all(actor, community, refusing.Refusals(**values))
        return self.get(request, slug)


class SuggestionsView(OfOneCommunity):
    serializer_class = SuggestionSerializer
    pagination_class = Paging

    @extend_schema(
        summary="Suggestions for the grid: all for its managers, and otherwise your own",
        responses=SuggestionSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        actor, community = self.target()
        rows = suggesting.shown(community).order_by("-pk")
        if not may_manage(actor, community):
            rows = rows.filter(person=actor.person_id)
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(SuggestionSerializer(page, many=True).data)

    @extend_schema(summary="Suggest a related community", responses={201: SuggestionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        target, values = self.target(), self.values()
        (related,) = CommunityKeys().run_validation([values["related"]["key"]])
        made = suggesting.suggest(*target, related, values["note"])
        return Response(SuggestionSerializer(made).data, status.HTTP_201_CREATED)


class AnswerView(OfOneCommunity):
    @bodiless("Answer a suggestion")
    def post(self, request: Request, slug: str, suggestion_id: int, accept: bool) -> Response:
        suggesting.answer(*self.target(), suggestion_id, accept=accept)
        return done()
