from django.urls import include, path

from courses.catalogue import term_api

urlpatterns = [
    path("api/v1/terms/", term_api.Terms.as_view()),
    path("", include("courses.catalogue.staff_urls")),
]
