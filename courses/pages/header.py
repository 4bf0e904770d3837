"""What each of a course's pages starts with."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from commons.site.paths import path_to
from courses.catalogue.models import Course
from courses.domain import DOMAIN
from courses.pages import facts
from courses.pages.buttons import buttons_for
from courses.records import on_course as record
from courses.teaching.rights import instructor_of
from recommender.clicks.counting import count_link
from recommender.errors import Moved
from recommender.models import Viewer
from recommender.serving.attribution import count_click, visitor_of

# URL names, which take a code.
TABS = {
    "course": gettext_noop("Overview"),
    "course-grades": gettext_noop("Grades"),
    "course-sections": gettext_noop("Sections"),
    "reviews": gettext_noop("Reviews"),
}


def header(request: HttpRequest, code: str, tab: str) -> dict[str, Any]:
    """The context of courses/course_base.html. Any other spelling moves to the course's slug."""
    course, viewer = facts.find(code), Viewer.of(request.user)
    if code != course.slug:
        query = request.GET.urlencode()
        raise Moved(path_to(tab, course.slug) + (f"?{query}" if query else ""))
    teacher = instructor_of(viewer, course)
    tabs = [(_(label), path_to(name, code), name == tab) for name, label in TABS.items()]
    tools = [(_("Report an error"), "report-error")]
    if teacher or viewer.is_staff:
        tools.append((_("Edit"), "edit-course"))
    if viewer.is_staff:
        tools.append((_("Manage"), "manage-course"))
    count_link(DOMAIN, request)
    token = request.GET.get("via", "")
    if token and count_click(token, course.pk, visitor_of(request)) is None:
        token = ""
    return {
        "course": course,
        "names": facts.names_of(course),
        "credits": facts.credits_of(course),
        "attributes": facts.attributes_of(course),
        "figures": [pair for pair in figures_of(course) if pair[1]],
        "url": tabs[0][1],
        "course_tabs": tabs,
        "tools": [(label, path_to(name, code)) for label, name in tools],
        "buttons": ""
        if course.retired
        else buttons_for(request, token)(course.pk, course.key, tabs[0][1]),
        "teacher": teacher,
        **record.context(viewer, course),
    }


def figures_of(course: Course) -> list[tuple[str, str, str]]:
    """Each is a label, a value that is empty if unknown, and a unit."""
    count = course.review_count
    reviews = ngettext("of 5, in %d review", "of 5, in %d reviews", count) % count
    return [
        (label, "" if value is None else f"{value:.{digits}f}", unit)
        for label, value, digits, unit in (
            (_("Rating"), course.stars, 1, reviews),
            (_("Difficulty"), course.difficulty, 1, _("of 5")),
            (_("Workload"), course.hours, 1, _("hours a week")),
            (_("Average grade"), course.gpa, 2, _("GPA")),
        )
    ]
