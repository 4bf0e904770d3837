from django.urls import URLPattern, URLResolver, include, path

from courses.planning.plans.api.endpoints import Plans
from courses.planning.plans.views import board, plans

one_plan = [
    path("", board.plan, name="plan"),
    path("add/", board.add),
    path("courses/<int:planned_id>/", board.change),
    path("courses/<int:planned_id>/remove/", board.remove),
    path("undo/", board.undo),
    path("complete/", board.complete),
    path("suggestions/remove/", board.drop_suggestions),
    path("end/", board.end),
    path("settings/", plans.set_up),
    path("main/", plans.make_main),
    path("copy/", plans.copy),
    path("delete/", plans.delete),
    path("what-if/", plans.what_if),
    path("print/", plans.printable),
]
pages: list[URLPattern | URLResolver] = [
    path("", board.main, name="plans"),
    path("new/", plans.start, name="start-plan"),
    path("compare/", plans.compare, name="compare-plans"),
    path("<int:plan_id>/", include(one_plan)),
]
one_plan_api = [
    path("", Plans.as_view({"get": "checked", "patch": "set_up", "delete": "discard"})),
    path("courses/", Plans.as_view({"post": "add"})),
    path("courses/<int:planned_id>/", Plans.as_view({"patch": "change", "delete": "remove"})),
    path("undo/", Plans.as_view({"post": "undo"})),
    path("complete/", Plans.as_view({"post": "complete"})),
    path("suggestions/", Plans.as_view({"delete": "drop_suggestions"})),
    path("copy/", Plans.as_view({"post": "copy"})),
    path("what-if/", Plans.as_view({"get": "what_if"})),
]
urlpatterns = [
    path("courses/plans/", include(pages)),
    path("course/<str:code>/plan/", board.plan_course, name="plan-course"),
    path("api/v1/me/plans/", Plans.as_view({"get": "every", "post": "start"})),
    path("api/v1/me/plans/<int:plan_id>/", include(one_plan_api)),
]
