"""Below `catalogues/C/`."""

from django.urls import path

from recommender.api import tag_lists, tag_suggestions, tagging

urlpatterns = [
    path("tags/", tag_lists.TagsView.as_view()),
    path("tags/items/", tag_lists.TaggedView.as_view()),
    path("tags/related/", tag_lists.RelatedTagsView.as_view()),
    path("tags/synonyms/", tag_lists.SynonymsView.as_view()),
    path("item-tags/", tagging.ItemTagsView.as_view()),
    path("item-tags/barred/", tagging.BarredTagsView.as_view()),
    path("item-tags/confirmed/", tagging.ConfirmedTagsView.as_view()),
    path("item-tags/suggested/", tag_suggestions.TagSuggestionsView.as_view()),
    path("item-tags/predicted/", tag_suggestions.TagPredictionsView.as_view()),
    path("taggings/", tagging.TaggingsView.as_view()),
    path("taggings/withdrawn/", tagging.WithdrawnTaggingsView.as_view()),
]
