from django.urls import include, path
from rest_framework.routers import SimpleRouter

from commons.notifications import views
from commons.notifications.api import NotificationViewSet

api = SimpleRouter(use_regex_path=False)
api.register("notifications", NotificationViewSet, basename="api-notification")

urlpatterns = [
    path("notifications/", views.notifications, name="notifications"),
    path("notifications/read/", views.read_all, name="read-notifications"),
    path("notifications/<int:notification_id>/read/", views.read, name="read-notification"),
    path("notifications/unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
    path("accounts/notifications/", views.mail_settings, name="notification-settings"),
    path("api/v1/", include(api.urls)),
]
