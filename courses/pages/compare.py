"""A few courses side by side."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.catalogue import charts
from courses.catalogue.codes import MAX_CODE
from courses.catalogue.distributions import published_for
from courses.catalogue.models import Course
from courses.catalogue.prerequisites import to_text
from courses.pages import facts, schedule
from courses.pages.header import figures_of
from recommender.errors import Refused, Unknown

MOST = 4


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    codes = [*dict.fromkeys(filter(None, map(str.strip, request.GET.getlist("course"))))]
    if len(codes) > MOST:
        raise Refused(_("Compare up to %(most)d courses at a time.") % {"most": MOST})
    found, unknown = {}, []
    for code in codes:
        try:
            course = facts.find(code)
            found[course.pk] = course
        except Unknown:
            unknown.append(code[:MAX_CODE].replace("\0", ""))
    courses = list(found.values())
    grades = published_for(list(found))
    scale = [each.overall.counts for each in grades.values() if each.overall]
    columns = [
        {
            "course": course,
            "without": urlencode([("course", c.slug) for c in courses if c is not course]),
            "brief": _brief(course),
            "distribution": (overall := grades[course.pk].overall),
            "bars": overall and charts.bars(overall.counts, scale),
            "withheld": any(each.reason != "instructors" for each in grades[course.pk].withheld),
        }
        for course in courses
    ]
    context = {
        "columns": columns,
        "rows": _rows(courses),
        "unknown": unknown,
        "descriptions": [course for course in courses if course.text],
        "full": len(courses) == MOST,
    }
    return render(request, "courses/compare.html", context, status=404 if unknown else 200)


def _rows(courses: list[Course]) -> list[tuple[str, list[Any]]]:
    """A label and a cell for each course. A row that would be empty is left out."""
    rows: dict[str, list[Any]] = {}
    for course in courses:
        for label, value, unit in (
            (_("Credits"), "", facts.credits_of(course)),
            *((label, value, value and unit) for label, value, unit in figures_of(course)),
            (_("Prerequisites"), "", _prerequisites(course)),
            (_("No credit together with"), "", ", ".join(course.exclusions)),
            (_("Counts toward"), "", "; ".join(facts.attributes_of(course))),
            (_("Offered"), "", course.offered),
        ):
            rows.setdefault(label, []).append((value, unit))
    return [(label, cells) for label, cells in rows.items() if any(unit for _value, unit in cells)]


def _prerequisites(course: Course) -> str:
    if course.prerequisites:
        return to_text(course.prerequisites)
    return course.prerequisite_text or _("None listed")


def _brief(course: Course) -> schedule.Brief | None:
    term = schedule.pick(schedule.terms_of(course))
    return schedule.brief(course, term) if term else None
