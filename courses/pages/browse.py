"""The catalogue's front page, and suggestions for a course input."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from commons.content.menus import options
from commons.site.paging import Found, UncountedPage
from courses.catalogue import choices
from courses.catalogue.models.offerings import DAYS
from courses.pages import finding
from courses.pages.buttons import buttons_for
from recommender.api.parameters import for_page

PAGE_SIZE = 20
SUGGESTIONS = 8

_WANTED = finding.Wanted()


@require_safe
@vary_on_headers("HX-Target")
def browse(request: HttpRequest) -> HttpResponse:
    given = for_page(_WANTED, request.GET).items()
    chosen = {name: v for name, v in given if v not in ("", []) and v is not False}
    buttons = buttons_for(request)
    context: dict[str, Any] = {"chosen": chosen, "q": chosen.get("q", "")}

    def lines(limit: int, offset: int) -> list[dict[str, Any]]:
        cards, context["corrected"] = finding.find_forgiving(chosen, limit, offset)
        return [
            card | {"buttons": buttons(card["id"], card["code"], card["url"])} for card in cards
        ]

    context["page"] = UncountedPage(request, Found(lines), PAGE_SIZE)
    if request.headers.get("HX-Target") == "results":
        return render(request, "courses/browse.html#results", context)
    days = "".join(chosen.get("days", ()))
    orders = ((key, label) for key, (label, _fields) in finding.ORDERS.items())
    context |= {
        "menus": choices.menus(chosen) | {"order": options(orders, chosen.get("order", ""))},
        "days": [(day, WEEKDAYS_ABBR[n], day in days) for n, day in enumerate(DAYS[:6])],
        "filtered": bool(chosen.keys() - {"q", "order", "exact"}),
        "on_search_page": True,
    }
    return render(request, "courses/browse.html", context)


@require_safe
def suggest(request: HttpRequest) -> HttpResponse:
    """For templates/courses/picker.html, which names its input in `field`."""
    typed = request.GET.get(request.GET.get("field", ""), "").replace("\0", " ").strip()
    found = finding.find({"q": typed}, SUGGESTIONS) if typed else []
    # A browser hides an option unless its value or label holds what was typed.
    labels = (
        (key, title if typed.lower() in f"{key}\n{title}".lower() else f"{title} ({typed})")
        for key, title in ((card["code"], card["title"]) for card in found)
    )
    return HttpResponse(format_html_join("", '<option value="{}">{}</option>', labels))
