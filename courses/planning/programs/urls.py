from django.urls import include, path

from courses.planning.programs.api.endpoints import Degree, Programs
from courses.planning.programs.views import editing, staff, student

of_one = [
    path("", student.program, name="program"),
    path("options/<int:place>/", student.options, name="program-options"),
    path("download/", student.download, name="download-program"),
    path("declare/", student.declare, name="declare-program"),
    path("drop/", student.drop, name="drop-program"),
    path("tick/", student.tick, name="tick-requirement"),
    path("copy/", editing.copy, name="copy-program"),
    path("edit/", editing.edit, name="edit-program"),
    path("requirement/", editing.requirement, name="edit-requirement"),
    path("requirement/remove/", editing.remove_requirement, name="remove-requirement"),
    path("yaml/", editing.source, name="program-source"),
    path("remove/", editing.remove, name="remove-program"),
]
pages = [
    path("", student.progress, name="degree"),
    path("all/", student.browse, name="programs"),
    path("new/", editing.new, name="new-program"),
]
staff_pages = [
    path("", staff.programs, name="staff-programs"),
    path("new/", editing.new, {"official": True}, name="new-official-program"),
    path("<int:program_id>/restore/", staff.restore, name="restore-program"),
    path("<int:program_id>/release/", staff.release, name="release-program"),
]
endpoints = [
    path("", Programs.as_view({"get": "list", "post": "create"})),
    path("check/", Programs.as_view({"post": "check"})),
    path(
        "<int:program_id>/",
        Programs.as_view({"get": "retrieve", "put": "update", "delete": "destroy"}),
    ),
    path("<int:program_id>/copy/", Programs.as_view({"post": "copy"})),
    path("<int:program_id>/restore/", Programs.as_view({"post": "restore"})),
    path("<int:program_id>/release/", Programs.as_view({"post": "release"})),
]
own_endpoints = [
    path("", Degree.as_view({"get": "progress"})),
    path(
        "<int:program_id>/", Degree.as_view({"get": "trying", "put": "declare", "delete": "drop"})
    ),
    path("<int:program_id>/ticks/<slug:mark>/", Degree.as_view({"put": "tick", "delete": "tick"})),
]
urlpatterns = [
    path("courses/programs/", include(pages)),
    path("courses/programs/<int:program_id>/", include(of_one)),
    path("staff/programs/", include(staff_pages)),
    path("api/v1/programs/", include(endpoints)),
    path("api/v1/me/programs/", include(own_endpoints)),
]
