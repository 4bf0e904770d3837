from django.urls import include, path

from courses.records.api.endpoints import Record
from courses.records.views import record, transcript

pages = [
    path("", record.record, name="record"),
    path("add/", record.add, name="add-taken"),
    path("<int:taken_id>/", record.edit, name="edit-taken"),
    path("<int:taken_id>/remove/", record.remove, name="remove-taken"),
    path("<int:taken_id>/restore/", record.restore, name="restore-taken"),
    path("studies/", record.edit_studies, name="edit-studies"),
    path("sharing/", record.share, name="share-record"),
    path("transcript/", transcript.paste, name="paste-transcript"),
    path("transcript/confirm/", transcript.confirm, name="confirm-transcript"),
]
endpoints = [
    path("", Record.as_view({"get": "whole", "patch": "choose"})),
    path("courses/", Record.as_view({"post": "add"})),
    path("courses/<int:taken_id>/", Record.as_view({"patch": "edit", "delete": "remove"})),
    path("courses/<int:taken_id>/restore/", Record.as_view({"post": "restore"})),
    path("transcript/", Record.as_view({"post": "read"})),
    path("transcript/confirm/", Record.as_view({"post": "add_all"})),
]
urlpatterns = [
    path("courses/record/", include(pages)),
    path("api/v1/me/record/", include(endpoints)),
]
