"""Spam scores and verdicts, for staff and for a catalogue's read-write key."""

from typing import Any

from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from recommender.api.access import CatalogueView
from recommender.api.keyed.batches import (
    BatchOutcomeSerializer,
    BatchView,
    Parameter,
    either,
    key_field,
)
from recommender.api.paging import page_of
from recommender.errors import Unknown
from recommender.intake import posts, rows
from recommender.models.domain import require_manager
from recommender.people.identity import ids_of
from recommender.spam import verdicts
from recommender.spam.queue import VERDICTS, WAITING, Queue


class SentPostSerializer(serializers.Serializer):
    user = key_field()
    item = key_field()
    text = serializers.CharField()
    time = either(
        {"type": "string"}, {"type": "number"}, required=False, help_text="ISO 8601, or Unix time."
    )
    spam = serializers.BooleanField(required=False, help_text="Your moderator's label, if any.")


class SpamParameters(serializers.Serializer):
    show = serializers.ChoiceField([WAITING, *VERDICTS], default=WAITING)
    q = serializers.CharField(
        default="", allow_blank=True, max_length=255, help_text="A person, or an item's key."
    )
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=10**9)


class SpamSampleSerializer(serializers.Serializer):
    item = serializers.CharField()
    text = serializers.CharField()
    time = serializers.DateTimeField(allow_null=True)
    spam = serializers.BooleanField(allow_null=True)


class SpamScoreSerializer(serializers.Serializer):
    user = serializers.CharField(source="person.key")
    name = serializers.CharField(source="person.name")
    score = serializers.FloatField(allow_null=True, help_text="From 0 to 1, as of the last build.")
    reasons = serializers.ListField(child=serializers.CharField())
    samples = SpamSampleSerializer(many=True)
    spam = serializers.BooleanField(source="verdict.spam", allow_null=True)


class VerdictsSerializer(serializers.Serializer):
    users = serializers.ListField(
        child=Parameter(rows.key, required=True), min_length=1, max_length=verdicts.MAX_AT_ONCE
    )
    spam = serializers.BooleanField(allow_null=True, help_text="Null undoes a verdict.")


class PostsView(BatchView):
    @extend_schema(
        summary="Add what people wrote, to be scored for spam",
        operation_id="put_posts",
        request=SentPostSerializer(many=True),
        responses=BatchOutcomeSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """All of the batch or none of it. Unknown people and items are created."""
        return self.store(posts.put_posts)


class SpamView(CatalogueView):
    @extend_schema(
        summary="Accounts with their spam scores and the reasons",
        operation_id="list_spam_scores",
        parameters=[SpamParameters],
        responses=page_of("SpamPage", SpamScoreSerializer),
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Those that wait come highest score first, and the others latest verdict first."""
        asked = SpamParameters().run_validation(request.query_params)
        queue = Queue(self.viewer, self.domain, asked["show"], asked["q"])
        end = asked["offset"] + asked["limit"]
        following = replace_query_param(request.build_absolute_uri(), "offset", end)
        results = SpamScoreSerializer(queue[asked["offset"] : end], many=True).data
        response = Response({"results": results, "next": following if end < len(queue) else None})
        add_never_cache_headers(response)
        return response


class VerdictsView(CatalogueView):
    @extend_schema(
        summary="Mark accounts as spammers or as none, or undo that",
        operation_id="give_spam_verdicts",
        request=VerdictsSerializer,
        responses={204: None},
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """A spammer is suspended, and leaves every model at a rebuild that is queued at once."""
        require_manager(self.viewer, catalogue)
        given: dict[str, Any] = VerdictsSerializer().run_validation(request.data)
        ids = ids_of(self.domain.realm, given["users"])
        if 0 in ids:
            raise Unknown(_("There is no person “%s”.") % given["users"][ids.index(0)])
        verdicts.decide(self.viewer, self.domain, ids, given["spam"])
        return Response(status=204)
