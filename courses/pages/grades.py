"""A course's grades, by term and by instructor."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.catalogue import charts
from courses.catalogue.distributions import Distribution, Published, Withheld, published
from courses.pages.grade_choice import Choice, GradeParameters, choose, terms_of
from courses.pages.header import header
from recommender.api.parameters import for_page

_PARAMETERS = GradeParameters()


class Row(NamedTuple):
    """A group in a table. One that is withheld has no figures."""

    label: str
    query: str
    chosen: bool
    gpa: str = ""
    total: str = ""
    strip: str = ""


@require_safe
def grades(request: HttpRequest, code: str) -> HttpResponse:
    context = header(request, code, "course-grades")
    everything = published(context["course"])
    choice = choose(everything, **for_page(_PARAMETERS, request.GET))
    teacher, shown = choice.instructor, choice.distribution
    term_names, by_term = terms_of(everything), _by_term(everything, choice)
    averages = [(name, by_term[name].gpa if name in by_term else None) for name in term_names]
    teachers = {str(each.instructor_id): each.label for each in everything.instructors}
    if teacher:
        teachers[str(teacher.pk)] = teacher.name
    context |= {
        "choice": choice,
        "instructor": str(teacher.pk) if teacher else "",
        "term_names": term_names,
        "instructors": sorted(teachers.items(), key=lambda pair: pair[1]),
        "caption": " · ".join(map(str, filter(None, (choice.term or _("All terms"), teacher)))),
        "distribution": shown,
        "bars": shown and charts.bars(shown.counts),
        "counts": shown and [(grade, f"{count:,}") for grade, count in shown.counts.items()],
        "trend": sum(gpa is not None for _name, gpa in averages) > 1
        and charts.trend(averages[::-1]),
        "tables": [
            (_("By term"), _("Term"), _term_rows(term_names, by_term, choice)),
            (_("By instructor"), _("Instructor"), _instructor_rows(everything, choice)),
        ],
        # The table of instructors is on the page, so its gaps need explaining too.
        "notes": _notes(each for each in everything.withheld if choice.term in (None, each.term)),
    }
    return render(request, "courses/course_grades.html", context)


def _by_term(grades: Published, choice: Choice) -> dict[str | None, Distribution]:
    if not choice.instructor:
        return {each.term: each for each in grades.terms}
    return {each.term: each for each in grades.cells if each.instructor_id == choice.instructor.pk}


def _term_rows(
    names: list[str], by_term: dict[str | None, Distribution], choice: Choice
) -> list[Row]:
    kept = {"instructor": choice.instructor.pk} if choice.instructor else {}
    return [
        Row(
            name, urlencode({"term": name, **kept}), name == choice.term, *_cells(by_term.get(name))
        )
        for name in names
        # A term without an instructor's figures may be one in which they did not teach.
        if name in by_term or not choice.instructor
    ]


def _instructor_rows(grades: Published, choice: Choice) -> list[Row]:
    kept = {"term": choice.term} if choice.term else {}
    groups = [c for c in grades.cells if c.term == choice.term] if kept else grades.instructors
    chosen = choice.instructor and choice.instructor.pk
    return [
        Row(
            each.label,
            urlencode({**kept, "instructor": each.instructor_id}),
            each.instructor_id == chosen,
            *_cells(each),
        )
        for each in groups
    ]


def _cells(group: Distribution | None) -> tuple[str, ...]:
    if group is None:
        return ()
    gpa = "–" if group.gpa is None else f"{group.gpa:.2f}"
    return gpa, f"{group.total:,}", charts.strip(group.counts)


def _notes(withheld: Iterable[Withheld]) -> list[tuple[str, str]]:
    """Each explanation once, with its terms."""
    terms = defaultdict(list)
    for each in withheld:
        terms[each.explanation].append(each.term)
    return [(", ".join(names), explanation) for explanation, names in terms.items()]
