from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import User
from commons.content.pictures import PictureField
from communities.actions import details, joining
from communities.browsing import BrowseParameters, browse
from communities.cards import image_url
from communities.forms import MAX_CATEGORIES, PICTURE_SIZE
from communities.models import Community
from recommender.importing.tables import cells
from recommender.models import Item, Viewer
from recommender.models.catalogue import MAX_CATEGORY, MAX_TEXT, MAX_TITLE


class CommunitySerializer(serializers.Serializer):
    item = serializers.CharField(source="key", read_only=True, help_text="The key.")
    slug = serializers.CharField(read_only=True, help_text="The key as paths hold it.")
    title = serializers.CharField(max_length=MAX_TITLE)
    description = serializers.CharField(
        source="text", max_length=MAX_TEXT, required=False, allow_blank=True
    )
    categories = serializers.ListField(
        source="category_names",
        child=serializers.CharField(max_length=MAX_CATEGORY),
        max_length=MAX_CATEGORIES,
        required=False,
    )
    language = serializers.CharField(required=False, allow_blank=True, help_text="ISO 639.")
    visibility = serializers.ChoiceField(Item.Visibility.choices, required=False)
    members = serializers.IntegerField(source="size", read_only=True)
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    picture = serializers.SerializerMethodField()

    def get_picture(self, community: Community) -> str:
        category = next(iter(community.category_names()), "")
        return image_url(community.slug, community.picture, community.title, category)

    def validate_title(self, title: str) -> str:
        return " ".join(title.split())

    def validate_language(self, text: str) -> str:
        try:
            return (text and cells.language(text)) or ""
        except ValueError as error:
            raise serializers.ValidationError(f"“{text}” {error}.") from error

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs["categories"] = attrs.pop("category_names", None)
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Community:
        return details.create(self.context["request"].user, **validated_data)

    def update(self, instance: Community, validated_data: dict[str, Any]) -> Community:
        return details.edit(self.context["request"].user, instance, **validated_data)


class PictureSerializer(serializers.Serializer):
    picture = serializers.FileField()

    def validate_picture(self, upload: Any) -> bytes | None:
        return PictureField(size=PICTURE_SIZE, crop=True).clean(upload)


class StandingSerializer(serializers.Serializer):
    member = serializers.BooleanField(source="is_current")
    owner = serializers.BooleanField(source="is_owner")


class Paging(LimitOffsetPagination):
    default_limit = 50
    max_limit = 200


@extend_schema_view(
    list=extend_schema(
        summary="Browse the communities that are not private", parameters=[BrowseParameters]
    ),
    retrieve=extend_schema(summary="One community"),
    create=extend_schema(summary="Start a community, as its owner"),
    partial_update=extend_schema(summary="Edit a community that you own"),
    update=extend_schema(summary="Edit a community that you own"),
)
class CommunityViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    viewsets.GenericViewSet,
):
    serializer_class = CommunitySerializer
    pagination_class = Paging
    lookup_field = "slug"
    lookup_value_converter = "slug"

    def get_queryset(self) -> QuerySet[Community]:
        return browse(BrowseParameters().run_validation(self.request.query_params))

    def get_object(self) -> Community:
        return Community.objects.find(Viewer.of(self.request.user), self.kwargs["slug"])

    @extend_schema(methods=["PUT"], summary="Join", request=None, responses=StandingSerializer)
    @extend_schema(methods=["DELETE"], summary="Leave", responses={204: None})
    @action(["PUT", "DELETE"], detail=True)
    def membership(self, request: Request, slug: str) -> Response:
        actor = cast(User, request.user)
        if request.method == "PUT":
            return Response(StandingSerializer(joining.join(actor, self.get_object())).data)
        joining.leave(actor, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(methods=["PUT"], summary="Set the picture", request=PictureSerializer)
    @extend_schema(methods=["DELETE"], summary="Remove the picture", responses={204: None})
    @action(["PUT", "DELETE"], detail=True, parser_classes=[MultiPartParser])
    def picture(self, request: Request, slug: str) -> Response:
        actor, community = cast(User, request.user), self.get_object()
        if request.method == "DELETE":
            details.set_picture(actor, community, None)
            return Response(status=status.HTTP_204_NO_CONTENT)
        picture = PictureSerializer().run_validation(request.data)["picture"]
        return Response(CommunitySerializer(details.set_picture(actor, community, picture)).data)
