from django.urls import path
from rest_framework.routers import SimpleRouter

from commons.accounts.api import friends, me, people

router = SimpleRouter(use_regex_path=False)
router.register("me/friends", friends.FriendViewSet, "api-friend")
router.register("me/sent-requests", friends.SentRequestViewSet, "api-sent-request")
router.register("me/received-requests", friends.ReceivedRequestViewSet, "api-received-request")
router.register("me/blocks", friends.BlockViewSet, "api-block")
router.register("me/keys", me.KeyViewSet, "api-key")
router.register("me/histories", me.HistoryViewSet, "api-history")

urlpatterns = [
    path("me/", me.MeViewSet.as_view({"get": "retrieve", "patch": "partial_update"})),
    path("me/data/", me.MeViewSet.as_view({"get": "download"})),
    path("me/erasure/", me.MeViewSet.as_view({"post": "erase"})),
    path("people/<int:person_id>/", people.ProfileView.as_view()),
    path("people/<int:person_id>/invitation/", people.ClaimLinkView.as_view()),
    *router.urls,
]
