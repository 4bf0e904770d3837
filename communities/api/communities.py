from typing import Any

from django.db.models import IntegerChoices, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.fields import empty
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.content.pictures import PictureField
from commons.site.api import Paging, done
from communities.actions import details, joining, ratings
from communities.browsing import BrowseParameters, browse
from communities.cards import image_url
from communities.forms import MAX_CATEGORIES, PICTURE_SIZE
from communities.models import Community, Membership
from communities.models.rating import STARS, shown_average
from communities.permissions import standing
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
    archived = serializers.BooleanField(read_only=True)
    ratings = serializers.IntegerField(source="rating_count", read_only=True)
    rating = serializers.SerializerMethodField(help_text="The average. Null while there are few.")
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    picture = serializers.SerializerMethodField()

    def get_rating(self, community: Community) -> float | None:
        return shown_average(community.rating_count, community.rating_total)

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


class NamedChoice(serializers.ChoiceField):
    """One of a model's numbered choices, which the API calls by its name."""

    def __init__(self, numbered: type[IntegerChoices], **options: Any) -> None:
        self.numbered = numbered
        super().__init__([name.lower() for name in numbered.names], **options)

    def to_representation(self, value: Any) -> str:
        return self.numbered(value).name.lower()

    def to_internal_value(self, data: Any) -> Any:
        return self.numbered[super().to_internal_value(data).upper()]


class Flag(serializers.BooleanField):
    """Must be given. An ordinary one takes its absence from a form as false."""

    default_empty_html = empty


class HidingSerializer(serializers.Serializer):
    hidden = Flag()


class JoiningSerializer(serializers.Serializer):
    hidden = serializers.BooleanField(required=False, help_text="True: it never shows to others.")
    token = serializers.CharField(
        required=False, allow_blank=True, help_text="That of the card which led here."
    )


class StarsSerializer(serializers.Serializer):
    stars = serializers.IntegerField(min_value=STARS[0], max_value=STARS[-1])


class StandingSerializer(HidingSerializer):
    standing = NamedChoice(Membership.State, source="state")
    role = NamedChoice(Membership.Role)
    member = serializers.BooleanField(source="is_current")
    owner = serializers.BooleanField(source="is_owner")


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

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        Item.read_category_names(page)
        return page

    def get_object(self) -> Community:
        return Community.objects.find(Viewer.of(self.request.user), self.kwargs["slug"])

    @extend_schema(methods=["GET"], summary="Where you stand", responses=StandingSerializer)
    @extend_schema(
        methods=["PUT"],
        summary="Join, or ask to",
        request=JoiningSerializer,
        responses=StandingSerializer,
    )
    @extend_schema(
        methods=["PATCH"],
        summary="Hide or show your membership",
        request=HidingSerializer,
        responses=StandingSerializer,
    )
    @extend_schema(
        methods=["DELETE"], summary="Leave, or withdraw a request", responses={204: None}
    )
    @action(["GET", "PUT", "PATCH", "DELETE"], detail=True)
    def membership(self, request: Request, slug: str) -> Response:
        community, actor = self.get_object(), account_of(request)
        if request.method == "DELETE":
            joining.leave(actor, community)
            return done()
        if request.method == "PUT":
            joining.join(actor, community, **JoiningSerializer().run_validation(request.data))
        elif request.method == "PATCH":
            choice = HidingSerializer().run_validation(request.data)
            joining.set_hidden(actor, community, **choice)
        return Response(StandingSerializer(standing(actor, community)).data)

    @extend_schema(methods=["GET"], summary="Your rating", responses=StarsSerializer)
    @extend_schema(
        methods=["PUT"], summary="Rate it", request=StarsSerializer, responses=StarsSerializer
    )
    @extend_schema(methods=["DELETE"], summary="Clear your rating", responses={204: None})
    @action(["GET", "PUT", "DELETE"], detail=True)
    def rating(self, request: Request, slug: str) -> Response:
        community, actor = self.get_object(), account_of(request)
        if request.method == "DELETE":
            ratings.clear_rating(actor, community)
            return done()
        if request.method == "PUT":
            ratings.rate(actor, community, **StarsSerializer().run_validation(request.data))
        own = get_object_or_404(community.ratings, person=actor.person_id)
        return Response(StarsSerializer(own).data)

    @extend_schema(methods=["PUT"], summary="Archive it", request=None)
    @extend_schema(methods=["DELETE"], summary="Reopen it", responses={200: CommunitySerializer})
    @action(["PUT", "DELETE"], detail=True)
    def archive(self, request: Request, slug: str) -> Response:
        archived = request.method == "PUT"
        community = details.set_archived(account_of(request), self.get_object(), archived)
        return Response(CommunitySerializer(community).data)

    @extend_schema(methods=["PUT"], summary="Set the picture", request=PictureSerializer)
    @extend_schema(methods=["DELETE"], summary="Remove the picture", responses={204: None})
    @action(["PUT", "DELETE"], detail=True, parser_classes=[MultiPartParser])
    def picture(self, request: Request, slug: str) -> Response:
        actor, community = account_of(request), self.get_object()
        if request.method == "DELETE":
            details.set_picture(actor, community, None)
            return done()
        picture = PictureSerializer().run_validation(request.data)["picture"]
        return Response(CommunitySerializer(details.set_picture(actor, community, picture)).data)
