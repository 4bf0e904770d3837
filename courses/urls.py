from django.urls import include, path

urlpatterns = [
    path("", include("courses.catalogue.urls")),
    path("", include("courses.records.urls")),
    path("", include("courses.reviews.urls")),
    path("", include("courses.teaching.urls")),
    path("", include("courses.planning.programs.urls")),
    path("", include("courses.planning.schedule.urls")),
    path("", include("courses.planning.plans.urls")),
    path("", include("courses.advice.grades.urls")),
    path("", include("courses.advice.urls")),
    path("", include("courses.pages.urls")),
    path("", include("courses.pages.browse_urls")),
]
