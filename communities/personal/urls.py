from django.urls import include, path

from communities.personal.api import DismissalViewSet, InfluenceViewSet, TasteViewSet
from communities.personal.views import community, lists, taste

for_you = [
    path("", lists.ranked, name="for-you"),
    path("because/", lists.because, name="for-you-because"),
    path("people/", lists.ranked, {"method": lists.BY_PEOPLE}, name="for-you-people"),
    path("trending/", lists.ranked, {"method": "trending"}, name="for-you-trending"),
]

own_taste = [
    path("", taste.overview, name="taste"),
    path("history/", taste.history, name="taste-history"),
    path("dismissed/", taste.dismissed, name="taste-dismissed"),
    path("interests/", taste.interests, name="taste-interests"),
    path("words/", taste.words, name="taste-words"),
    path("favoured/", taste.favoured, name="taste-favoured"),
    path("opt-out/", taste.implicit, {"allowed": False}, name="taste-opt-out"),
    path("opt-in/", taste.implicit, {"allowed": True}, name="taste-opt-in"),
]

# Templates append these to a community's address.
one_community = [
    path("dismiss/", community.dismiss, {"dismissed": True}),
    path("undismiss/", community.dismiss, {"dismissed": False}),
    path("ignore/", community.ignore, {"ignored": True}),
    path("unignore/", community.ignore, {"ignored": False}),
    path("reading/", community.reading),
    path("prediction/", community.prediction),
]

api = [
    path("taste/", TasteViewSet.as_view({"get": "retrieve", "patch": "partial_update"})),
    path("taste/history/", InfluenceViewSet.as_view({"get": "list"})),
    path(
        "taste/ignored/<slug:slug>/",
        InfluenceViewSet.as_view({"put": "update", "delete": "destroy"}),
    ),
    path("dismissals/", DismissalViewSet.as_view({"get": "list"})),
    path(
        "dismissals/<slug:slug>/", DismissalViewSet.as_view({"put": "update", "delete": "destroy"})
    ),
]

urlpatterns = [
    path("for-you/", include(for_you)),
    path("yours/", lists.yours, name="yours"),
    path("taste/", include(own_taste)),
    path("c/<slug:slug>/", include(one_community)),
    path("api/v1/me/", include(api)),
]
