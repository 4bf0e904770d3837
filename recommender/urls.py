from django.urls import include, path

from recommender.api import experiments as trials
from recommender.api import imports as importing
from recommender.api import workbench as bench
from recommender.api.answer_keys import AnswerReportView, SeedAnswersView, SeedsView
from recommender.api.builds import BuildsView, BuildView
from recommender.api.catalogue import CatalogueSettingsView
from recommender.api.clicks import ClicksView
from recommender.api.evaluations import EvaluationsView, EvaluationView
from recommender.api.explorer import ExploreView, ProfilesView, ProfileView
from recommender.api.feedback import FeedbackView
from recommender.api.items import ItemsView
from recommender.api.own_people import PeopleView
from recommender.api.personal import PredictionsView, RecommendationsView
from recommender.api.related import RelatedView
from recommender.api.rewrites import RewritesView
from recommender.api.search import SearchView
from recommender.api.search_suggestions import SearchSuggestionsView
from recommender.api.spam import PostsView, SpamView, VerdictsView
from recommender.api.workflows import WorkflowsView
from recommender.views import (
    answer_keys,
    builds,
    evaluations,
    experiments,
    explorer,
    imports,
    simulations,
    workbench,
    workflows,
)

_BENCH, _WORKFLOWS = "api/v1/workbench/<slug:catalogue>/", "staff/workflows/<slug:catalogue>/"
_STORED, _EDITED = f"{_BENCH}workflows/<slug:workflow>/", f"{_WORKFLOWS}<slug:workflow>/"

one_experiment = [
    path("", experiments.show, name="experiment"),
    path("csv/", experiments.download, name="download-experiment"),
    path("stop/", experiments.stop, name="stop-experiment"),
    path("default/", experiments.make_default, name="make-default"),
    path("default/undo/", experiments.undo_default, name="undo-default"),
]

urlpatterns = [
    path("explore/<slug:catalogue>/", explorer.explorer, name="explore"),
    path("explore/<slug:catalogue>/profiles/", explorer.saved, name="explorer-profiles"),
    path("explore/<slug:catalogue>/profiles/save/", explorer.save),
    path(
        "explore/<slug:catalogue>/profiles/<int:profile_id>/delete/",
        explorer.delete,
        name="delete-explorer-profile",
    ),
    path("api/v1/catalogues/<slug:catalogue>/explore/", ExploreView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/profiles/", ProfilesView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/profiles/<int:profile_id>/", ProfileView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/", CatalogueSettingsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/related/", RelatedView.as_view(), name="api-related"),
    path("api/v1/catalogues/<slug:catalogue>/recommendations/", RecommendationsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/predictions/", PredictionsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/workflows/", WorkflowsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/search/", SearchView.as_view(), name="api-search"),
    path("api/v1/catalogues/<slug:catalogue>/search/suggestions/", SearchSuggestionsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/search/rewrites/", RewritesView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/clicks/", ClicksView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/items/", ItemsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/feedback/", FeedbackView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/people/", PeopleView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/builds/", BuildsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/builds/<int:build>/", BuildView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/", include("recommender.api.tag_urls")),
    path("api/v1/catalogues/<slug:catalogue>/posts/", PostsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/spam/", SpamView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/spam/verdicts/", VerdictsView.as_view()),
    path("api/v1/evaluations/", EvaluationsView.as_view()),
    path("api/v1/evaluations/<int:job>/", EvaluationView.as_view()),
    path("api/v1/experiments/", trials.ExperimentsView.as_view()),
    path("api/v1/experiments/<int:experiment>/", trials.ExperimentView.as_view()),
    path("api/v1/experiments/<int:experiment>/results/", trials.ExperimentResultsView.as_view()),
    path("api/v1/experiments/<int:experiment>/stop/", trials.StopExperimentView.as_view()),
    path("api/v1/experiments/<int:experiment>/default/", trials.ExperimentDefaultView.as_view()),
    path("api/v1/simulations/", trials.SimulationsView.as_view()),
    path("api/v1/simulations/<int:job>/", trials.SimulationView.as_view()),
    path("api/v1/imports/", importing.ImportsView.as_view()),
    path("api/v1/imports/<int:upload>/", importing.ImportView.as_view()),
    path("api/v1/imports/<int:upload>/confirm/", importing.ConfirmImportView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/", include("recommender.api.asking_urls")),
    path("api/v1/catalogues/<slug:catalogue>/seeds/", SeedsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/seeds/answers/", SeedAnswersView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/seeds/report/", AnswerReportView.as_view()),
    path("answer-keys/", answer_keys.questions, name="answer-keys"),
    path("answer-keys/<slug:catalogue>/", answer_keys.question, name="answer-key"),
    path("answer-keys/<slug:catalogue>/answer/", answer_keys.answer, name="give-answer"),
    path("staff/answer-keys/", answer_keys.results, name="answer-report"),
    path("staff/answer-keys/<slug:catalogue>/seeds/", answer_keys.choose_seed, name="choose-seed"),
    path(
        "staff/answer-keys/<slug:catalogue>/csv/",
        answer_keys.download,
        name="download-answer-report",
    ),
    path("staff/imports/", include(imports.pages(imports.staff_desk, "imports"))),
    path("staff/builds/", builds.builds, name="builds"),
    path("staff/builds/<slug:catalogue>/rebuild/", builds.rebuild, name="rebuild"),
    path(
        "staff/builds/<slug:catalogue>/<int:build>/roll-back/", builds.roll_back, name="roll-back"
    ),
    path("staff/experiments/", experiments.experiments, name="experiments"),
    path("staff/experiments/new/", experiments.new, name="new-experiment"),
    path("staff/experiments/start/", experiments.start, name="start-experiment"),
    path("staff/experiments/simulate/", simulations.start, name="start-simulation"),
    path("staff/experiments/simulated/<int:job>/", simulations.show, name="simulation"),
    path(
        "staff/experiments/simulated/<int:job>/csv/",
        simulations.download,
        name="download-simulation",
    ),
    path("staff/experiments/<int:experiment>/", include(one_experiment)),
    path("staff/evaluation/", evaluations.evaluation, name="evaluation"),
    path("staff/evaluation/start/", evaluations.start, name="start-evaluation"),
    path("staff/evaluation/<int:job>/", evaluations.evaluation, name="evaluation"),
    path("staff/evaluation/<int:job>/cancel/", evaluations.cancel, name="cancel-evaluation"),
    path("staff/evaluation/<int:job>/csv/", evaluations.download, name="download-evaluation"),
    path("staff/workflows/", workflows.workflows, name="workflows"),
    path(_WORKFLOWS, workbench.editor, name="new-workflow"),
    path(_EDITED, workbench.editor, name="workflow"),
    path(f"{_EDITED}history/", workflows.versions, name="workflow-history"),
    path(f"{_EDITED}withdraw/", workflows.withdraw, name="withdraw-workflow"),
    path(f"{_EDITED}restore/<int:version>/", workflows.restore, name="restore-workflow"),
    path(f"{_BENCH}relations/", bench.RelationsView.as_view()),
    path(f"{_BENCH}try/", bench.TryView.as_view()),
    path(f"{_BENCH}workflows/", bench.PublishView.as_view()),
    path(_STORED, bench.StoredView.as_view()),
    path(f"{_STORED}withdraw/", bench.WithdrawView.as_view()),
    path(f"{_STORED}restore/<int:version>/", bench.RestoreView.as_view()),
]
