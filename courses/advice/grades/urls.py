from django.urls import path

from courses.advice.grades.api import ExpectedGrades

urlpatterns = [path("api/v1/me/expected-grades/", ExpectedGrades.as_view({"get": "ranges"}))]
