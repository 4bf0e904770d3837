"""Asking a catalogue from the page. Nothing that is shown here counts as a showing."""

import shlex
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from commons.accounts.models import account_of
from developers.actions.catalogues import managed
from developers.forms import TrialForm
from developers.views.catalogue import frame
from recommender.errors import Refused
from recommender.models import ANONYMOUS, Domain, Person, domain_of
from recommender.people.identity import ids_of
from recommender.search.items import find_items
from recommender.serving import GRID_SIZE, Query, recommend

EXAMPLES = 3


class Row(NamedTuple):
    key: str
    title: str
    reason: str = ""
    source: str = ""


def _listed(query: Query) -> list[Row]:
    (listing,) = recommend(query)
    return [Row(c.item["key"], c.item["title"], c.reason, c.source) for c in listing.cards]


def _for_user(domain: Domain, key: str) -> list[Row]:
    return _listed(Query(domain.key, ANONYMOUS, people=ids_of(domain.realm, [key])))


def _related(domain: Domain, key: str) -> list[Row]:
    return _listed(Query(domain.key, ANONYMOUS, items=[key]))


def _matching(domain: Domain, words: str) -> list[Row]:
    return [Row(*found.card[1:3]) for found in find_items(domain, ANONYMOUS, words, GRID_SIZE)]


# By endpoint: its parameter, and what it answers.
ASKS: dict[str, tuple[str, Callable[[Domain, str], list[Row]]]] = {
    "recommendations": ("user", _for_user),
    "related": ("item", _related),
    "search": ("q", _matching),
}


@never_cache
@login_required
@require_safe
def trial(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, _manager = managed(account_of(request), key)
    domain, form = domain_of(key), TrialForm(request.GET or None)
    context: dict[str, Any] = frame(request, catalogue, "try/") | {
        "form": form,
        "some_items": domain.listed().order_by("-size", "id")[:EXAMPLES],
        "some_people": Person.objects.filter(realm=domain.realm).order_by("pk")[:EXAMPLES],
    }
    if form.is_valid():
        ask, about = form.cleaned_data["ask"], form.cleaned_data["about"]
        parameter, answer = ASKS[ask]
        try:
            context["rows"] = answer(domain, about)
            context["url"] = shlex.quote(f"{context['api']}{ask}/?{urlencode({parameter: about})}")
        except Refused as refusal:
            form.add_error("about", str(refusal))
        if parameter == "user" and not ids_of(domain.realm, [about])[0]:
            context["note"] = _("That user has no feedback yet, so they get what is popular.")
    return render(request, "developers/trial.html", context)
