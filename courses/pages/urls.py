from django.urls import path

from courses.pages import course

urlpatterns = [
    path("course/<str:code>/", course.course, name="course"),
]
