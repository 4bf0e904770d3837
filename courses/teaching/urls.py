from django.urls import include, path

from courses.teaching.views import instructors, reports, staff, teachers

urlpatterns = [
    path("instructors/", instructors.listing, name="instructors"),
    path("instructors/<int:instructor_id>/", instructors.instructor, name="instructor"),
    path("instructors/<int:instructor_id>/claim/", instructors.claim, name="claim-instructor"),
    path("instructors/<int:instructor_id>/withdraw/", instructors.give_up, name="withdraw-claim"),
    path("courses/teaching/", teachers.my_courses, name="my-courses"),
    path("courses/teaching/errors/<int:error_id>/", reports.settle, name="settle-error"),
    path("course/<str:code>/teaching/", teachers.overview, name="teach-course"),
    path("course/<str:code>/edit/", teachers.edit, name="edit-course"),
    path("course/<str:code>/edit/restore/", teachers.restore, name="restore-description"),
    path(
        "course/<str:code>/reviews/<int:review_id>/answer/", teachers.answer, name="answer-review"
    ),
    path("course/<str:code>/report/", reports.report, name="report-error"),
    path("staff/teachers/", staff.teachers, name="teachers"),
    path("staff/teachers/<int:claim_id>/approve/", staff.approve, name="approve-teacher"),
    path("staff/teachers/<int:claim_id>/remove/", staff.remove, name="remove-teacher"),
    path("staff/catalogue-errors/", staff.errors, name="catalogue-errors"),
    path("api/v1/", include("courses.teaching.api.urls")),
]
