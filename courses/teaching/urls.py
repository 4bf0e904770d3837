from django.urls import path
from django.views.generic import RedirectView

soon = RedirectView.as_view(url="/")
urlpatterns = [
    path("instructors/<int:instructor_id>/", soon, name="instructor"),
    path("course/<str:code>/reviews/<int:review_id>/answer/", soon, name="answer-review"),
    path("course/<str:code>/report/", soon, name="report-error"),
    path("course/<str:code>/edit/", soon, name="edit-course"),
]
