from django.urls import path

from communities.api.people import FriendsInCommunityViewSet, SimilarPeopleViewSet
from communities.views import people

urlpatterns = [
    path("people/", people.people_like_you, name="people-like-you"),
    path("c/<slug:slug>/friends/", people.friends, name="community-friends"),
    path("api/v1/me/similar-people/", SimilarPeopleViewSet.as_view({"get": "retrieve"})),
    path(
        "api/v1/communities/<slug:slug>/friends/",
        FriendsInCommunityViewSet.as_view({"get": "list"}),
    ),
]
