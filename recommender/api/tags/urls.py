"""Below `catalogues/C/`."""

from django.urls import path

from recommender.api.tags import lists, suggestions, tagging

urlpatterns = [
    path("tags/", lists.TagsView.as_view()),
    path("tags/items/", lists.TaggedView.as_view()),
    path("tags/related/", lists.RelatedTagsView.as_view()),
    path("tags/synonyms/", lists.SynonymsView.as_view()),
    path("item-tags/", tagging.ItemTagsView.as_view()),
    path("item-tags/barred/", tagging.BarredTagsView.as_view()),
    path("item-tags/confirmed/", tagging.ConfirmedTagsView.as_view()),
    path("item-tags/suggested/", suggestions.TagSuggestionsView.as_view()),
    path("item-tags/predicted/", suggestions.TagPredictionsView.as_view()),
    path("taggings/", tagging.TaggingsView.as_view()),
    path("taggings/withdrawn/", tagging.WithdrawnTaggingsView.as_view()),
]
