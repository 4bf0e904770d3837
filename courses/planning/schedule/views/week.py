"""The list and its week, and alternatives to it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import User
from commons.content.menus import options
from courses.catalogue.models import Course, Term
from courses.catalogue.models.offerings import DAYS
from courses.catalogue.timetable import format_time
from courses.planning.schedule.actions import shopping
from courses.planning.schedule.generating import Alternative, generate
from courses.planning.schedule.grid import grid_of
from courses.planning.schedule.lists import timetabled
from courses.planning.schedule.menus import menus_of
from courses.planning.schedule.views.own import go_to, term_page
from courses.planning.schedule.weeks import Class, Week, week_of
from courses.planning.schedule.wishes import WishParameters, wishes_in
from recommender.api.parameters import for_page
from recommender.errors import Refused, Unknown

TERMS_SHOWN = 6


@require_safe
@term_page
def week(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    shown = week_of(actor.person_id, term)
    context = {
        "week": shown,
        "grid": grid_of(shown.classes),
        "entries": [(e, menus_of(e, shown) if e.active else []) for e in shown.entries],
        "terms": list(timetabled()[:TERMS_SHOWN])[::-1],
    }
    return render(request, "schedule/week.html", context)


@require_POST
@term_page
def add(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    try:
        course = Course.objects.find(request.POST.get("code", "")[:100])
    except Unknown as unknown:
        raise Refused(_("%s Pick one of the suggestions.") % unknown) from None
    shopping.shop(actor, course, term.name if term else "")
    return go_to("schedule", term)


@require_POST
@term_page
def choose(request: HttpRequest, actor: User, term: Term | None, code: str) -> HttpResponse:
    course, given = Course.objects.find(code), request.POST
    if "remove" in given:
        shopping.drop(actor, term, course)
        return go_to("schedule", term)
    # A course that is switched off shows no menus, and keeps its sections.
    picks = {}
    if menus := given.getlist("section"):
        locked = [pk for place, pk in enumerate(menus) if str(place) in given.getlist("lock")]
        picks = {"sections": _ids(menus), "locked": _ids(locked)}
    shopping.choose(actor, term, course, "active" in given, **picks)
    return go_to("schedule", term)


@require_safe
@term_page
def alternatives(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    wishes = wishes_in(for_page(WishParameters(), request.GET))
    shown = week_of(actor.person_id, term)
    outcome = generate(shown, wishes)
    framing = [each for found in outcome.alternatives for each in found.classes]
    hours = [("", _("Any time")), *((f"{h:02}:00", format_time(h * 60)) for h in range(8, 22))]
    orders = [("days", _("Fewest days")), ("gaps", _("Fewest gaps"))]
    context = {
        "week": shown,
        "outcome": outcome,
        "cards": [_card(found, shown, framing) for found in outcome.alternatives],
        "wishes": wishes,
        "menus": {name: options(hours, request.GET.get(name, "")) for name in ("after", "before")}
        | {"order": options(orders, wishes.order)},
        "days": [(day, WEEKDAYS_ABBR[n], day in wishes.free) for n, day in enumerate(DAYS[:6])],
    }
    return render(request, "schedule/alternatives.html", context)


@require_POST
@term_page
def use(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    shopping.use(actor, term, _ids(request.POST.getlist("section")))
    messages.success(request, _("This is now your week."))
    return go_to("schedule", term)


def _card(found: Alternative, shown: Week, framing: list[Class]) -> dict[str, Any]:
    return found._asdict() | {
        "grid": grid_of(found.classes, framing),
        "gaps": _duration(found.gaps),
        "current": set(found.classes) == set(shown.classes),
    }


def _duration(minutes: int) -> str:
    amounts = zip((_("%d h"), _("%d min")), divmod(minutes, 60), strict=True)
    return " ".join(unit % amount for unit, amount in amounts if amount)


def _ids(texts: list[str]) -> list[int]:
    """What is no number becomes 0, which the action refuses like any unknown section."""
    return [int(text) if text.isdecimal() and len(text) < 20 else 0 for text in texts if text]
