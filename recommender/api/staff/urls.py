"""Below `api/v1/`."""

from django.urls import include, path

from recommender.api.staff import evaluations, experiments, imports, workbench

bench = [
    path("relations/", workbench.RelationsView.as_view()),
    path("try/", workbench.TryView.as_view()),
    path("workflows/", workbench.PublishView.as_view()),
    path("workflows/<slug:workflow>/", workbench.StoredView.as_view()),
    path("workflows/<slug:workflow>/withdraw/", workbench.WithdrawView.as_view()),
    path("workflows/<slug:workflow>/restore/<int:version>/", workbench.RestoreView.as_view()),
]

urlpatterns = [
    path("evaluations/", evaluations.EvaluationsView.as_view()),
    path("evaluations/<int:job>/", evaluations.EvaluationView.as_view()),
    path("experiments/", experiments.ExperimentsView.as_view()),
    path("experiments/<int:experiment>/", experiments.ExperimentView.as_view()),
    path("experiments/<int:experiment>/results/", experiments.ExperimentResultsView.as_view()),
    path("experiments/<int:experiment>/stop/", experiments.StopExperimentView.as_view()),
    path("experiments/<int:experiment>/default/", experiments.ExperimentDefaultView.as_view()),
    path("simulations/", experiments.SimulationsView.as_view()),
    path("simulations/<int:job>/", experiments.SimulationView.as_view()),
    path("imports/", imports.ImportsView.as_view()),
    path("imports/<int:upload>/", imports.ImportView.as_view()),
    path("imports/<int:upload>/confirm/", imports.ConfirmImportView.as_view()),
    path("workbench/<slug:catalogue>/", include(bench)),
]
