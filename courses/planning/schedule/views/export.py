"""A week in a calendar app, or in someone else's browser."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import User
from commons.site.models import SiteSettings
from courses.catalogue.models import Term
from courses.planning.schedule import ical
from courses.planning.schedule.actions import dates, sharing
from courses.planning.schedule.forms import DatesForm
from courses.planning.schedule.grid import grid_of
from courses.planning.schedule.links import links_of, shared_week
from courses.planning.schedule.lists import required
from courses.planning.schedule.views.own import go_to, term_page
from courses.planning.schedule.weeks import week_of
from recommender.errors import Refused


@term_page
def export(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    week, campus = week_of(actor.person_id, required(term)), SiteSettings.of(request).time_zone
    own = week.schedule
    zone = None if campus else own.time_zone
    form = DatesForm(request.POST or None, week.parts_to_ask, week.dates.own, own.holidays, zone)
    if form.saved_by(partial(dates.set_own, actor, required(term))):
        messages.success(request, _("The dates are saved."))
        return go_to("export-schedule", term)
    links = links_of(request, own)
    context = {
        "week": week,
        "form": form,
        "zone": campus or own.time_zone,
        "holidays": sorted(week.dates.holidays[""]),
        "grid": grid_of(week.classes),
        "links": links,
        "webcal": links and "webcal:" + links["feed"].partition(":")[2],
    }
    return render(request, "schedule/export.html", context, status=400 if form.errors else 200)


@require_safe
@term_page
def download(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    week = week_of(actor.person_id, required(term))
    try:
        return ical.download(week)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return go_to("export-schedule", term)


@require_POST
@term_page
def share(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    sharing.share(actor, required(term))
    return go_to("export-schedule", term)


@require_POST
@term_page
def revoke(request: HttpRequest, actor: User, term: Term | None) -> HttpResponse:
    sharing.revoke(actor, required(term))
    messages.success(request, _("The link no longer works."))
    return go_to("export-schedule", term)


def _secret(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Keeps an address out of caches, search engines and the next page's request."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        response["Referrer-Policy"], response["X-Robots-Tag"] = "no-referrer", "noindex"
        return response

    return never_cache(require_safe(guarded))


@_secret
def shared(request: HttpRequest, token: str) -> HttpResponse:
    week = shared_week(token)
    context = {"week": week, "grid": grid_of(week.classes), "zone": ical.zone_of(week)}
    return render(request, "schedule/shared.html", context)


@login_not_required
@_secret
def feed(request: HttpRequest, token: str) -> HttpResponse:
    return ical.feed(shared_week(token))
