from django.urls import include, path

from courses.advice.api.endpoints import OwnAdvice
from courses.advice.api.next_courses import NextCoursesView, NextCourseView
from courses.advice.views import advice, choices, next_courses

pages = [
    path("", advice.advice, name="advice"),
    path("why/", advice.why, name="advice-why"),
    path("settings/", choices.settings, name="advice-settings"),
    path("sharing/", choices.share, name="share-advice"),
    path("presets/", choices.save_preset, name="save-preset"),
    path("presets/<int:preset_id>/remove/", choices.remove_preset, name="remove-preset"),
]
endpoints = [
    path("", OwnAdvice.as_view({"get": "advice"})),
    path("why/", OwnAdvice.as_view({"get": "why"})),
    path("options/", OwnAdvice.as_view({"get": "choices"})),
    path("presets/", OwnAdvice.as_view({"get": "presets", "post": "save_preset"})),
    path("presets/<int:preset_id>/", OwnAdvice.as_view({"delete": "remove_preset"})),
    path("sharing/", OwnAdvice.as_view({"get": "sharing", "patch": "share"})),
    path("dismissed/", OwnAdvice.as_view({"get": "dismissed"})),
    path("dismissed/<str:code>/", OwnAdvice.as_view({"put": "dismiss", "delete": "undismiss"})),
]
urlpatterns = [
    path("courses/advice/", include(pages)),
    path("course/<code>/dismiss/", choices.dismiss, name="dismiss-course"),
    path("course/<code>/undismiss/", choices.dismiss, {"undo": True}, name="undismiss-course"),
    path("course/<code>/next/", next_courses.try_next),
    path("api/v1/courses/<str:code>/next/", NextCoursesView.as_view()),
    path("api/v1/courses/<str:code>/next/<str:following>/", NextCourseView.as_view()),
    path("api/v1/me/advice/", include(endpoints)),
]
