from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.notifications import actions, inbox, mailing
from commons.notifications.models import Notification
from commons.site.api import Paging, bodiless, done
from recommender.models import Viewer


class NotificationSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="latest.pk")
    title = serializers.CharField(source="latest.title")
    text = serializers.CharField(source="latest.text")
    url = serializers.CharField(source="latest.url")
    created = serializers.DateTimeField(source="latest.created")
    unread = serializers.IntegerField(help_text="How many of its thread are unread.")


class NotificationStatusSerializer(serializers.Serializer):
    unread = serializers.IntegerField(read_only=True, help_text="Threads, counted up to 100.")
    by_mail = serializers.BooleanField()


class NotificationViewSet(viewsets.GenericViewSet):
    queryset = Notification.objects.none()
    serializer_class = NotificationSerializer
    pagination_class = Paging
    lookup_url_kwarg = "notification_id"
    lookup_value_converter = "int"

    @extend_schema(summary="Your notifications: the latest of each thread, newest first")
    def list(self, request: Request) -> Response:
        own = Notification.objects.visible_to(Viewer.of(account_of(request)))
        entries = inbox.entries(self.paginate_queryset(inbox.threads(own)) or [])
        return self.get_paginated_response(NotificationSerializer(entries, many=True).data)

    @bodiless("Mark one thread as read")
    @action(["POST"], detail=True)
    def read(self, request: Request, notification_id: int) -> Response:
        actions.mark_read(account_of(request), notification_id)
        return done()

    @bodiless("Mark everything as read")
    @action(["POST"], detail=False, url_path="read-all")
    def read_all(self, request: Request) -> Response:
        actions.mark_all_read(account_of(request))
        return done()

    @extend_schema(methods=["GET"], summary="Your unread count, and whether you get mail")
    @extend_schema(methods=["PUT"], summary="Switch mail on or off")
    @action(["GET", "PUT"], False, "status", serializer_class=NotificationStatusSerializer)
    def state(self, request: Request) -> Response:
        actor = account_of(request)
        if request.method == "PUT":
            wanted = NotificationStatusSerializer().run_validation(request.data)["by_mail"]
            mailing.set_subscribed(actor, wanted)
        unread = inbox.unread_count(Viewer.of(actor))
        return Response({"unread": unread, "by_mail": mailing.is_subscribed(actor.person_id)})
