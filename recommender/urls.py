from django.urls import path

from recommender.api import imports as importing
from recommender.api.clicks import ClicksView
from recommender.api.evaluations import EvaluationsView, EvaluationView
from recommender.api.personal import PredictionsView, RecommendationsView
from recommender.api.related import RelatedView
from recommender.api.search import SearchView
from recommender.api.workflows import WorkflowsView
from recommender.views import builds, evaluations, imports

urlpatterns = [
    path("api/v1/catalogues/<slug:catalogue>/related/", RelatedView.as_view(), name="api-related"),
    path("api/v1/catalogues/<slug:catalogue>/recommendations/", RecommendationsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/predictions/", PredictionsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/workflows/", WorkflowsView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/search/", SearchView.as_view(), name="api-search"),
    path("api/v1/catalogues/<slug:catalogue>/clicks/", ClicksView.as_view()),
    path("api/v1/evaluations/", EvaluationsView.as_view()),
    path("api/v1/evaluations/<int:job>/", EvaluationView.as_view()),
    path("api/v1/imports/", importing.ImportsView.as_view()),
    path("api/v1/imports/<int:upload>/", importing.ImportView.as_view()),
    path("api/v1/imports/<int:upload>/confirm/", importing.ConfirmImportView.as_view()),
    path("api/v1/catalogues/<slug:catalogue>/exports/<slug:kind>/", importing.ExportView.as_view()),
    path("staff/imports/", imports.imports, name="imports"),
    path("staff/imports/send/", imports.send, name="send-import"),
    path("staff/imports/export/", imports.download, name="download-export"),
    path("staff/imports/<int:upload>/", imports.show, name="import"),
    path("staff/imports/<int:upload>/submit/", imports.submit, name="submit-import"),
    path("staff/imports/<int:upload>/discard/", imports.discard, name="discard-import"),
    path("staff/builds/", builds.builds, name="builds"),
    path("staff/builds/<slug:catalogue>/rebuild/", builds.rebuild, name="rebuild"),
    path(
        "staff/builds/<slug:catalogue>/<int:build>/roll-back/", builds.roll_back, name="roll-back"
    ),
    path("staff/evaluation/", evaluations.evaluation, name="evaluation"),
    path("staff/evaluation/start/", evaluations.start, name="start-evaluation"),
    path("staff/evaluation/<int:job>/", evaluations.evaluation, name="evaluation"),
    path("staff/evaluation/<int:job>/cancel/", evaluations.cancel, name="cancel-evaluation"),
    path("staff/evaluation/<int:job>/csv/", evaluations.download, name="download-evaluation"),
]
