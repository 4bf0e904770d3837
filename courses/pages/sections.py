"""A course's sections in one term."""

from collections import Counter
from datetime import date
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rest_framework import serializers

from commons.site.paths import path_to
from courses.catalogue.models import Section
from courses.catalogue.terms import MAX_TERM
from courses.catalogue.timetable import Offering, sections_of
from courses.pages import schedule
from courses.pages.header import header
from recommender.api.parameters import for_page

PAGE_SIZE = 20
_TONES: dict[str, str] = {
    Section.Status.OPEN: "chip-good",
    Section.Status.CLOSED: "chip-bad",
    Section.Status.CANCELLED: "chip-bad",
}


class SectionParameters(serializers.Serializer):
    term = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_TERM, help_text="Default: the next term."
    )


_PARAMETERS = SectionParameters()


@require_safe
def sections(request: HttpRequest, code: str) -> HttpResponse:
    context = header(request, code, "course-sections")
    course, kind = context["course"], request.GET.get("type")
    offered = schedule.terms_of(course)
    if term := schedule.pick(offered, for_page(_PARAMETERS, request.GET)["term"]):
        every = sections_of([course.pk], term.id)[course.pk]
        types = Counter(each.type for each in every)
        kind = kind if kind and kind in types else None
        # The few lectures come before the many labs.
        every.sort(key=lambda each: (types[each.type], each.type))
        wanted = [each for each in every if kind in (None, each.type)]
        page = Paginator(wanted, PAGE_SIZE).get_page(request.GET.get("page"))
        choices = [(_("All"), None, len(every)), *((t, t, n) for t, n in types.items() if t)]
        context |= {
            "term": term.name,
            "term_names": [each.name for each in offered],
            "types": [
                (label, str(count), urlencode({"term": term.name, "type": t or ""}), t == kind)
                for label, t, count in (choices if len(types) > 1 else ())
            ],
            "page": page,
            "rows": [_row(each, course.key) for each in page],
        }
    return render(request, "courses/course_sections.html", context)


def _row(section: Offering, main: str) -> dict[str, Any]:
    listed, slots = (section, *section.also), section.meetings
    spans = [_dates(slot.start_date, slot.end_date, get_language()) for slot in slots]
    # Dates that all its meetings share are said once.
    shared = spans[0] if len(set(spans)) == 1 else ""
    meetings = [
        (
            schedule.when((slot.days, slot.start, slot.end)),
            _joined(slot.type != section.type and slot.type, slot.room, not shared and span),
        )
        for slot, span in zip(slots, spans, strict=True)
    ]
    return {
        "label": section.label or section.key,
        "about": _joined(section.type, shared or _part(section.part_of_term)),
        "meetings": meetings or [(schedule.when(("", None, None)), "")],
        "teachers": [(each.name, path_to("instructor", each.id)) for each in section.instructors],
        "entries": [
            (
                f"{each.code} · {each.key}" if section.also or each.code != main else each.key,
                schedule.seats_in_words(each.seats, each.enrolled),
                each.status and Section.Status(each.status).label,
                _TONES.get(each.status, ""),
            )
            for each in listed
        ],
    }


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def _part(name: str) -> str:
    return name and _("Part of term: %(name)s") % {"name": name}


@lru_cache(maxsize=1024)
def _dates(first: date | None, last: date | None, language: str) -> str:
    return " – ".join(date_format(day, "M j") for day in dict.fromkeys((first, last)) if day)
