from django.urls import include, path
from rest_framework.routers import SimpleRouter

from communities.api.communities import CommunityViewSet
from communities.api.finding import DiscussionSearchView, LookAlikesView
from communities.views import browse, details, grid, joining, look_alikes

api = SimpleRouter(use_regex_path=False)
api.register("communities", CommunityViewSet, basename="api-community")

# Cards append "join/", "leave/" and "picture/" to a community's address: reversing is too slow.
one_community = [
    path("", grid.community, name="community"),
    path("compare/", grid.compare, name="compare"),
    path("manage/details/", details.edit, name="edit-community"),
    path("picture/<name>", details.picture, name="community-picture"),
    path("join/", joining.join, name="join"),
    path("leave/", joining.leave, name="leave"),
]

urlpatterns = [
    path("c/<slug:slug>/", include(one_community)),
    path("communities/", browse.browse, name="communities"),
    path("communities/new/", details.new, name="new-community"),
    path("communities/new/look-alikes/", look_alikes.fragment, name="look-alikes"),
    path("api/v1/search/discussions/", DiscussionSearchView.as_view()),
    path("api/v1/search/look-alikes/", LookAlikesView.as_view()),
    path("api/v1/", include(api.urls)),
    path("", include("communities.discussions.urls")),
    path("", include("communities.personal.urls")),
    path("", include("communities.promotions.urls")),
    path("", include("communities.questions.urls")),
    path("", include("communities.grid_urls")),
    path("", include("communities.people_urls")),
    path("", include("communities.membership_urls")),
]
