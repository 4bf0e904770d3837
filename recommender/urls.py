from django.urls import path

from recommender import views
from recommender.api.clicks import ClicksView
from recommender.api.personal import PredictionsView, RecommendationsView
from recommender.api.related import RelatedView
from recommender.api.search import SearchView

urlpatterns = [
    path("api/v1/catalogues/<slug:catalogue>/related/", RelatedView.as_view(), name="api-related"),
    path("api/v1/catalogues/<slug:catalogue>/recommendations/", RecommendationsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/predictions/", PredictionsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/search/", SearchView.as_view(), name="api-search"),
    path("api/v1/catalogues/<slug:catalogue>/clicks/", ClicksView.as_view()),
    path("staff/builds/", views.builds, name="builds"),
    path("staff/builds/<slug:catalogue>/rebuild/", views.rebuild, name="rebuild"),
    path("staff/builds/<slug:catalogue>/<int:build>/roll-back/", views.roll_back, name="roll-back"),
]
