from django.urls import include, path
from rest_framework.routers import SimpleRouter

from courses.reviews.api.own import OwnReviewViewSet
from courses.reviews.api.removals import RemovalViewSet
from courses.reviews.api.reviews import ReviewViewSet
from courses.reviews.views import moderating, voting, writing

api = SimpleRouter(use_regex_path=False)
api.register("courses/<str:code>/reviews", ReviewViewSet, basename="api-review")
api.register("me/reviews", OwnReviewViewSet, basename="api-own-review")
api.register("removed-reviews", RemovalViewSet, basename="api-removed-review")

of_review = [
    path("vote/", voting.vote, name="vote-on-review"),
    path("report/", moderating.report, name="report-review"),
    path("answers/<int:answer_id>/report/", moderating.report, name="report-answer"),
    path("answers/<int:answer_id>/delete/", moderating.delete_answer, name="delete-answer"),
]

of_removal = [
    path("bar/", moderating.set_bar, {"bars": True}, name="bar-reviewer"),
    path("lift/", moderating.set_bar, {"bars": False}, name="lift-review-bar"),
]

urlpatterns = [
    path("courses/rate/", writing.rate_courses, name="rate-courses"),
    path("course/<str:code>/rate/", writing.rate, name="rate-course"),
    path("course/<str:code>/review/", writing.own_review, name="own-review"),
    path("course/<str:code>/review/delete/", writing.delete, name="delete-review"),
    path("course/<str:code>/reviews/<int:review_id>/", include(of_review)),
    path("staff/removed-reviews/", moderating.removals, name="removed-reviews"),
    path("staff/removed-reviews/<int:removal_id>/", include(of_removal)),
    path("api/v1/", include(api.urls)),
]
