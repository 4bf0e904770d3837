"""What only a third party can ask of the engine, below `catalogues/C/`."""

from django.urls import path

from recommender.api import own_imports, own_trials, workflows
from recommender.api.curation import CurationView
from recommender.api.links import LinksView
from recommender.api.rankings import RankingsView
from recommender.api.similar_people import SimilarPeopleView

urlpatterns = [
    path("rankings/", RankingsView.as_view()),
    path("similar-people/", SimilarPeopleView.as_view()),
    path("curation/", CurationView.as_view()),
    path("links/", LinksView.as_view()),
    path("relations/", workflows.OwnRelationsView.as_view()),
    path("workflows/<slug:workflow>/", workflows.WorkflowView.as_view()),
    path("experiments/", own_trials.OwnExperimentsView.as_view()),
    path("experiments/<int:experiment>/", own_trials.OwnExperimentView.as_view()),
    path("experiments/<int:experiment>/results/", own_trials.OwnResultsView.as_view()),
    path("experiments/<int:experiment>/stop/", own_trials.OwnStopView.as_view()),
    path("experiments/<int:experiment>/default/", own_trials.OwnDefaultView.as_view()),
    path("evaluations/", own_trials.OwnEvaluationsView.as_view()),
    path("evaluations/<int:job>/", own_trials.OwnEvaluationView.as_view()),
    path("imports/", own_imports.OwnImportsView.as_view()),
    path("imports/<int:upload>/", own_imports.OwnImportView.as_view()),
    path("imports/<int:upload>/confirm/", own_imports.OwnConfirmView.as_view()),
    path("exports/<slug:kind>/", own_imports.ExportView.as_view()),
]
