from django.urls import path

from socialsite.search import api, views

urlpatterns = [
    path("search/", views.search, name="search"),
    path("search/suggestions/", views.suggestions, name="search-suggestions"),
    path("api/v1/search/", api.SiteSearchView.as_view()),
    path("api/v1/search/suggestions/", api.SiteSuggestionsView.as_view()),
]
