"""Below `catalogues/C/`."""

from django.urls import path

from recommender.api.keyed import builds, imports, trials
from recommender.api.keyed.catalogue import CatalogueSettingsView
from recommender.api.keyed.curation import CurationView
from recommender.api.keyed.feedback import FeedbackView
from recommender.api.keyed.items import ItemsView
from recommender.api.keyed.links import LinksView
from recommender.api.keyed.people import PeopleView
from recommender.api.keyed.rankings import RankingsView
from recommender.api.keyed.similar_people import SimilarPeopleView

urlpatterns = [
    path("", CatalogueSettingsView.as_view()),
    path("items/", ItemsView.as_view()),
    path("feedback/", FeedbackView.as_view()),
    path("people/", PeopleView.as_view()),
    path("links/", LinksView.as_view()),
    path("builds/", builds.BuildsView.as_view()),
    path("builds/<int:build>/", builds.BuildView.as_view()),
    path("rankings/", RankingsView.as_view()),
    path("similar-people/", SimilarPeopleView.as_view()),
    path("curation/", CurationView.as_view()),
    path("experiments/", trials.OwnExperimentsView.as_view()),
    path("experiments/<int:experiment>/", trials.OwnExperimentView.as_view()),
    path("experiments/<int:experiment>/results/", trials.OwnResultsView.as_view()),
    path("experiments/<int:experiment>/stop/", trials.OwnStopView.as_view()),
    path("experiments/<int:experiment>/default/", trials.OwnDefaultView.as_view()),
    path("evaluations/", trials.OwnEvaluationsView.as_view()),
    path("evaluations/<int:job>/", trials.OwnEvaluationView.as_view()),
    path("imports/", imports.OwnImportsView.as_view()),
    path("imports/<int:upload>/", imports.OwnImportView.as_view()),
    path("imports/<int:upload>/confirm/", imports.OwnConfirmView.as_view()),
    path("exports/<slug:kind>/", imports.ExportView.as_view()),
]
