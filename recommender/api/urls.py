"""Below `api/v1/`."""

from django.urls import URLPattern, URLResolver, include, path

from recommender.api import answer_keys, explorer, personal, spam, workflows
from recommender.api.clicks import ClicksView
from recommender.api.related import RelatedView
from recommender.api.rewrites import RewritesView
from recommender.api.search import SearchView
from recommender.api.search_suggestions import SearchSuggestionsView

one_catalogue: list[URLPattern | URLResolver] = [
    path("related/", RelatedView.as_view()),
    path("recommendations/", personal.RecommendationsView.as_view()),
    path("predictions/", personal.PredictionsView.as_view()),
    path("clicks/", ClicksView.as_view()),
    path("search/", SearchView.as_view()),
    path("search/suggestions/", SearchSuggestionsView.as_view()),
    path("search/rewrites/", RewritesView.as_view()),
    path("explore/", explorer.ExploreView.as_view()),
    path("profiles/", explorer.ProfilesView.as_view()),
    path("profiles/<int:profile_id>/", explorer.ProfileView.as_view()),
    path("workflows/", workflows.WorkflowsView.as_view()),
    path("workflows/<slug:workflow>/", workflows.WorkflowView.as_view()),
    path("relations/", workflows.OwnRelationsView.as_view()),
    path("posts/", spam.PostsView.as_view()),
    path("spam/", spam.SpamView.as_view()),
    path("spam/verdicts/", spam.VerdictsView.as_view()),
    path("seeds/", answer_keys.SeedsView.as_view()),
    path("seeds/answers/", answer_keys.SeedAnswersView.as_view()),
    path("seeds/report/", answer_keys.AnswerReportView.as_view()),
    path("", include("recommender.api.keyed.urls")),
    path("", include("recommender.api.tags.urls")),
]

urlpatterns = [
    path("catalogues/<slug:catalogue>/", include(one_catalogue)),
    path("", include("recommender.api.staff.urls")),
]
