from django.urls import path
from django.views.generic import RedirectView

from commons.site import views, zone_api

urlpatterns = [
    path("logo/<str:name>", views.logo, name="logo"),
    path("staff/", RedirectView.as_view(pattern_name="site-settings"), name="staff"),
    path("staff/settings/", views.edit_settings, name="site-settings"),
    path("api/v1/time-zone/", zone_api.TimeZone.as_view()),
]
