"""One course: its facts, grades and sections."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from courses.catalogue.distributions import published
from courses.catalogue.timetable import sections_of
from courses.pages import facts, schedule, shapes
from courses.pages.grade_choice import GradeParameters, choose
from courses.pages.sections import SectionParameters

_COURSE, _GRADES = shapes.CourseSerializer(), shapes.CourseGradesSerializer()
_SECTIONS = shapes.CourseSectionsSerializer()
_GRADE_PARAMETERS, _SECTION_PARAMETERS = GradeParameters(), SectionParameters()


class CourseView(APIView):
    @extend_schema(summary="A course, by any of its codes", responses=shapes.CourseSerializer)
    def get(self, request: Request, code: str) -> Response:
        course = facts.find(code)
        values: dict[str, Any] = vars(course) | {
            "url": course.get_absolute_url(),
            "also": facts.names_of(course).other_codes,
            "attributes": facts.attributes_of(course),
            "unlocks": [link.code for link in facts.unlocked_by(course)],
        }
        return Response(_COURSE.to_representation(values))


class GradesView(APIView):
    @extend_schema(
        summary="A course’s published grades",
        parameters=[GradeParameters],
        responses=shapes.CourseGradesSerializer,
    )
    def get(self, request: Request, code: str) -> Response:
        course = facts.find(code)
        grades = published(course)
        choice = choose(grades, **_GRADE_PARAMETERS.run_validation(request.query_params))
        shown = choice.distribution
        values = {
            **choice._asdict(),
            **(shown._asdict() if shown else {"counts": {}, "total": None, "gpa": None}),
            "code": course.key,
            "terms": grades.terms,
            "instructors": grades.instructors,
        }
        return Response(_GRADES.to_representation(values))


class SectionsView(APIView):
    @extend_schema(
        summary="A course’s sections in one term",
        parameters=[SectionParameters],
        responses=shapes.CourseSectionsSerializer,
    )
    def get(self, request: Request, code: str) -> Response:
        course = facts.find(code)
        offered = schedule.terms_of(course)
        asked = _SECTION_PARAMETERS.run_validation(request.query_params)["term"]
        term = schedule.pick(offered, asked)
        values = {
            "term": term and term.name,
            "terms": [each.name for each in offered],
            "results": sections_of([course.pk], term.id)[course.pk] if term else [],
        }
        return Response(_SECTIONS.to_representation(values))
