from django.urls import include, path

from socialsite import views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("commons.accounts.urls")),
    path("", include("commons.site.urls")),
    path("accounts/", include("allauth.urls")),
]
