from django.urls import path

from courses.teaching.api import instructors, teachers

urlpatterns = [
    path("instructors/", instructors.Instructors.as_view()),
    path("instructors/<int:instructor_id>/", instructors.Profile.as_view()),
    path("instructors/<int:instructor_id>/claim/", instructors.OwnClaim.as_view()),
    path("instructors/claims/", instructors.Claims.as_view()),
    path("instructors/claims/<int:claim_id>/", instructors.Verdict.as_view()),
    path("courses/<str:code>/evaluations/", instructors.Evaluations.as_view()),
    path("courses/<str:code>/description/", teachers.Words.as_view()),
    path("courses/<str:code>/department/", teachers.Comparison.as_view()),
    path("courses/<str:code>/unanswered/", teachers.Unanswered.as_view()),
    path("courses/<str:code>/reviews/<int:review_id>/answer/", teachers.Answer.as_view()),
    path("courses/<str:code>/errors/", teachers.Report.as_view()),
    path("me/catalogue-errors/", teachers.OwnReports.as_view()),
    path("me/teaching/", teachers.OwnCourses.as_view()),
    path("me/teaching/claims/", instructors.OwnClaims.as_view()),
    path("me/teaching/errors/", teachers.Reports.as_view()),
    path("me/teaching/errors/<int:error_id>/", teachers.Settlement.as_view()),
]
