from django.urls import path

from courses.pages import browse
from courses.pages.browse_api import CoursesView

urlpatterns = [
    path("courses/", browse.browse, name="courses"),
    path("courses/suggest/", browse.suggest),
    path("api/v1/courses/", CoursesView.as_view()),
]
