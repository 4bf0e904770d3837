from django.urls import include, path
from rest_framework.routers import SimpleRouter

from commons.moderation.api import ReportViewSet, SuspensionViewSet
from commons.moderation.views import reports, spam, suspensions

api = SimpleRouter(use_regex_path=False)
api.register("reports", ReportViewSet, basename="api-report")
api.register("suspensions", SuspensionViewSet, basename="api-suspension")

urlpatterns = [
    path("reports/<int:report_id>/dismiss/", reports.dismiss, name="dismiss-report"),
    path("reports/<int:report_id>/uphold/", reports.delete, name="uphold-report"),
    path("staff/reports/", reports.staff_queue, name="staff-reports"),
    path("staff/spam/", spam.queue, name="spam-queue"),
    path("staff/spam/decide/", spam.decide, name="spam-verdict"),
    path("staff/suspensions/", suspensions.suspensions, name="suspensions"),
    path("staff/suspensions/<int:person_id>/", suspensions.suspend, name="suspend"),
    path("staff/suspensions/<int:person_id>/lift/", suspensions.lift, name="lift-suspension"),
    path("api/v1/", include(api.urls)),
]
