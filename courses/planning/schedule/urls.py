from django.urls import include, path

from courses.planning.schedule.api.endpoints import OwnSchedule, TermDates
from courses.planning.schedule.views import button, export, staff, week

pages = [
    path("", week.week, name="schedule"),
    path("add/", week.add, name="add-shopped"),
    path("course/<str:code>/", week.choose, name="choose-sections"),
    path("alternatives/", week.alternatives, name="schedule-alternatives"),
    path("use/", week.use, name="use-alternative"),
    path("export/", export.export, name="export-schedule"),
    path("calendar.ics", export.download, name="download-schedule"),
    path("share/", export.share, name="share-schedule"),
    path("revoke/", export.revoke, name="revoke-schedule"),
    path("shared/<str:token>/", export.shared, name="shared-schedule"),
    path("shared/<str:token>/calendar.ics", export.feed, name="schedule-feed"),
]
endpoints = [
    path("", OwnSchedule.as_view({"get": "whole"})),
    path("courses/", OwnSchedule.as_view({"post": "shop"})),
    path("courses/<str:code>/", OwnSchedule.as_view({"patch": "choose", "delete": "drop"})),
    path("alternatives/", OwnSchedule.as_view({"get": "alternatives"})),
    path("sections/", OwnSchedule.as_view({"post": "use"})),
    path("dates/", OwnSchedule.as_view({"post": "set_dates"})),
    path("calendar/", OwnSchedule.as_view({"get": "calendar"})),
    path("link/", OwnSchedule.as_view({"post": "share", "delete": "revoke"})),
]
urlpatterns = [
    path("course/<str:code>/shop/", button.shop, name="shop"),
    path("courses/schedule/", include(pages)),
    path("staff/terms/", staff.terms, name="staff-terms"),
    path("api/v1/me/schedule/", include(endpoints)),
    path("api/v1/terms/dates/", TermDates.as_view()),
]
