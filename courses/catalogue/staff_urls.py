from django.urls import path

from courses.catalogue.api import correcting as api
from courses.catalogue.corrections import CHANGES
from courses.catalogue.views import correcting as views

urlpatterns = [
    path("staff/courses/", views.overview, name="staff-courses"),
    path("course/<str:code>/manage/", views.manage, name="manage-course"),
    path("course/<str:code>/manage/rule/", views.rule, name="correct-rule"),
    path("course/<str:code>/manage/rule/reset/", views.reset_rule, name="reset-rule"),
    path("course/<str:code>/manage/dismiss/", views.dismiss, name="dismiss-suspect"),
    *(
        path(
            f"course/<str:code>/manage/{name}/", views.change, {"name": name}, name=f"{name}-course"
        )
        for name in CHANGES
    ),
    path("api/v1/suspect-courses/", api.Suspects.as_view()),
    path("api/v1/suspect-courses/<str:code>/", api.Dismissal.as_view()),
    path("api/v1/unread-rules/", api.UnreadRules.as_view()),
    path("api/v1/courses/<str:code>/listings/", api.Listings.as_view()),
    path("api/v1/courses/<str:code>/rule/", api.Rule.as_view()),
    path("api/v1/courses/<str:code>/merge/", api.Merge.as_view()),
    path("api/v1/courses/<str:code>/detach/", api.Detach.as_view()),
    path("api/v1/courses/<str:code>/split/", api.Split.as_view()),
]
