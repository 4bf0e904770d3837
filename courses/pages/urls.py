from django.urls import path

from courses.pages import compare, course, course_api, grades, reviews, sections

urlpatterns = [
    path("course/<str:code>/", course.course, name="course"),
    path("course/<str:code>/grades/", grades.grades, name="course-grades"),
    path("course/<str:code>/sections/", sections.sections, name="course-sections"),
    path("course/<str:code>/reviews/", reviews.reviews, name="reviews"),
    path("courses/compare/", compare.compare, name="compare-courses"),
    path("api/v1/courses/<str:code>/", course_api.CourseView.as_view()),
    path("api/v1/courses/<str:code>/grades/", course_api.GradesView.as_view()),
    path("api/v1/courses/<str:code>/sections/", course_api.SectionsView.as_view()),
]
