"""The advice page, and the answer to “why not?”."""

from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from commons.accounts.models import account_of
from commons.content.menus import options
from courses.advice import presets, sharing, wishes
from courses.advice.advising import Advice
from courses.advice.whereabouts import whereabouts
from courses.catalogue import choices
from courses.catalogue.terms import name_of
from courses.planning.plans.models import Planned
from courses.planning.schedule.lists import shopped_ids
from courses.records.views.record import own_page
from recommender.api.parameters import for_page
from recommender.errors import Unknown
from recommender.flexrecs.controls import controls_of
from recommender.serving.attribution import visitor_of
from recommender.sql import compiled


@require_safe
@own_page
def advice(request: HttpRequest) -> HttpResponse:
    actor, workflows = account_of(request), wishes.offered()
    wish = wishes.read(actor.person_id, request.GET, workflows)
    address = f"{request.path}?{urlencode(wish.onward)}"
    target = request.headers.get("HX-Target")
    if "shown" in request.GET and not target:
        return redirect(address)
    found = Advice(actor, wish, **for_page(wishes.PAGING, request.GET), visitor=visitor_of(request))
    context = _list(found, after_fallback="fallback" in request.GET)
    if target == "more":
        return render(request, "advice/list.html", context)
    saved = presets.of(actor.person_id)
    context["kept"] = any(each.query == presets.for_subject(wish).query for each in saved)
    # The controls are only sent again if they change, or a slider would slip from the hand.
    context["shape"] = f" {wish.subject}" if found.listing.replaced else wish.shape
    if request.GET.get("shown") != context["shape"]:
        titles = [(name, each.title) for name, each in workflows.items()]
        if found.listing.replaced:
            # A blank choice, so that changing a filter does not change who ranks the list.
            context["workflows"] = options([("", _("Chosen for you")), *titles], "")
        else:
            context["workflows"] = options(titles, wish.workflow.name)
            context["controls"] = list(controls_of(wish.workflow, wish.parameters))
    if target == "results":
        response = render(request, "advice/update.html", context)
        response["HX-Replace-Url"] = address
        return response
    friends = [(str(pk), name) for pk, name in sharing.lenders(actor.person_id).items()]
    context |= {
        "menus": choices.menus({n: wish.chosen[n] for n in wishes.FILTERS if n in wish.chosen}),
        "terms": options(
            ((term.name if at else "", term.name) for at, term in enumerate(found.terms)),
            found.term.name,
        ),
        "friends": friends and options([("", _("Me")), *friends], str(found.screen.person)),
        "presets": saved,
    }
    return render(request, "advice/advice.html", context)


def _list(found: Advice, after_fallback: bool) -> dict[str, Any]:
    shopped, cards = shopped_ids(found.actor.person_id), found.cards
    planned = dict(_planned(person=found.actor.person_id))
    for card in cards:
        card["planned"] = card["id"] in planned and name_of(planned[card["id"]])
        card["shopped"] = card["id"] in shopped
        card["first_fallback"] = card["fallback"] and not after_fallback
        after_fallback |= card["fallback"]
    fields = found.wish.onward | ({"fallback": "1"} if after_fallback else {})
    more = found.listing.continuation(fields)
    return {"advice": found, "wish": found.wish, "more": more and f"{reverse('advice')}?{more}"}


@compiled
def _planned(*, person: int) -> QuerySet[Any, Any]:
    in_main = Planned.objects.filter(plan__person=person, plan__main=True)
    return in_main.values_list("listing__course", "rank")


@require_safe
@own_page
def why(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    wish = wishes.read(actor.person_id, request.GET, wishes.offered())
    context: dict[str, Any] = {"wish": wish, "code": request.GET.get("code", "")[:100]}
    try:
        context["found"] = whereabouts(Advice(actor, wish), context["code"])
    except Unknown:
        context["found"] = None
    partial = "#answer" if request.headers.get("HX-Target") == "why-answer" else ""
    return render(request, f"advice/why.html{partial}", context)
