"""The routes for curating a grid, below a community's address and below its endpoint."""

from django.urls import include, path

from communities.api import grids
from communities.views import curating, places, suggesting

ANSWERS = {"accept": {"accept": True}, "decline": {"accept": False}}

pages = [
    path("curate/", curating.editor, name="curate"),
    *(
        path(f"curate/{change}/", curating.edit_card, {"change": change})
        for change in curating.ON_ONE_CARD
    ),
    path("curate/move/", curating.move),
    path("curate/method/", curating.choose_method),
    path("curate/off/", curating.switch, {"off": True}),
    path("curate/on/", curating.switch, {"off": False}),
    path("curate/undo/<int:edit_id>/", curating.undo),
    path("suggest/", suggesting.suggest, name="suggest"),
    path("manage/", places.places, name="places"),
    path("manage/refuse/", places.set_refusal, {"refused": True}),
    path("manage/allow/", places.set_refusal, {"refused": False}),
    path("manage/edits/", curating.history, name="grid-edits"),
    path("manage/suggestions/", suggesting.queue, name="suggestions"),
    *(
        path(f"manage/suggestions/<int:suggestion_id>/{word}/", suggesting.answer, answer)
        for word, answer in ANSWERS.items()
    ),
]

endpoints = [
    path("curation/", grids.CurationView.as_view()),
    path("curation/method/", grids.MethodView.as_view()),
    path("curation/edits/", grids.EditsView.as_view()),
    path("curation/edits/<int:edit_id>/undo/", grids.UndoView.as_view()),
    path("places/", grids.PlacesView.as_view()),
    path("refusals/", grids.RefusalsView.as_view()),
    path("suggestions/", grids.SuggestionsView.as_view()),
    *(
        path(f"suggestions/<int:suggestion_id>/{word}/", grids.AnswerView.as_view(), answer)
        for word, answer in ANSWERS.items()
    ),
]

urlpatterns = [
    path("c/<slug:slug>/", include(pages)),
    path("api/v1/communities/<slug:slug>/", include(endpoints)),
]
