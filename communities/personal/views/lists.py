"""The signed-in home page, and the tabs of “For you”."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from commons.accounts.models import account_of
from commons.site.navigation import Page
from commons.site.templatetags.navigation import fixed_url
from communities import cards, menus
from communities.discussions.listing import news
from communities.domain import DOMAIN
from communities.models import Membership
from communities.personal import beliefs, shelves
from communities.personal.views.taste import interest_choices
from communities.views.browse import own_cards
from recommender.api.parameters import PersonalParameters, as_personal_query, for_page
from recommender.models import Person, Taste, Viewer
from recommender.serving import Query, recommend
from recommender.serving.filters import categories_in_use
from recommender.serving.scorers import COMPUTED
from recommender.sql import compiled

BY_PEOPLE = "user-knn"
LISTS = [
    Page(_("For you"), "for-you"),
    Page(_("Because you joined…"), "for-you-because"),
    Page(_("People like you"), "for-you-people"),
    Page(_("Trending"), "for-you-trending"),
]

_PARAMETERS = PersonalParameters()
_ACCEPTED = ("category", "tag", "language", "seen", "build")


def home(request: HttpRequest) -> HttpResponse:
    """Holds only the feed. The other shelves follow from `yours`."""
    context = _feed(request, _query(request)) | _undoable(request)
    if context["is_newcomer"]:
        context["interests"] = interest_choices([])
    return render(request, "personal/home.html", context)


@require_safe
@login_required
@vary_on_headers("HX-Target")
def yours(request: HttpRequest) -> HttpResponse:
    context = {
        "news": news(Viewer.of(request.user)),
        "own": own_cards(account_of(request).person_id),
        "categories": categories_in_use(DOMAIN),
    }
    fragment = "#shelves" if request.headers.get("HX-Target") == "yours" else ""
    return render(request, f"personal/yours.html{fragment}", context)


@require_safe
@login_required
@vary_on_headers("HX-Target")
def ranked(request: HttpRequest, method: str | None = None) -> HttpResponse:
    query = _query(request, method)
    context = _feed(request, query)
    if request.headers.get("HX-Target") == "more":
        return render(request, "personal/feed.html#cards", context)
    return _tab(request, "personal/ranked.html", query, context)


@require_safe
@login_required
def because(request: HttpRequest) -> HttpResponse:
    query = _query(request)
    found = [
        (shelf.community.title, cards.from_recommended(shelf.cards))
        for shelf in shelves.because_you_joined(query)
    ]
    return _tab(request, "personal/because.html", query, {"shelves": found, "dismissible": True})


def _query(request: HttpRequest, method: str | None = None) -> Query:
    values = for_page(_PARAMETERS, _asked(request)) | {"method": method}
    return as_personal_query(DOMAIN.key, request, account_of(request).person_id, values)


def _asked(request: HttpRequest) -> dict[str, str]:
    return {name: value for name in _ACCEPTED if (value := request.GET.get(name))}


def _feed(request: HttpRequest, query: Query) -> dict[str, Any]:
    (listing,) = recommend(query)
    shown, more = listing.cards, listing.continuation(_asked(request))
    computed = [card for card in shown if card.source == COMPUTED]
    if query.method == BY_PEOPLE and len(computed) < len(shown):
        shown, more = computed, ""
    ((has_joined, has_answered, has_interests),) = _progress(person=query.people[0])
    return {
        "cards": cards.from_recommended(shown),
        "more": more and f"{request.path if query.method else fixed_url('for-you')}?{more}",
        "continued": bool(query.seen),
        "dismissible": True,
        "is_personal": bool(computed or has_interests),
        "is_newcomer": not (has_joined or has_answered),
    }


def _tab(
    request: HttpRequest, template: str, query: Query, context: dict[str, Any]
) -> HttpResponse:
    context |= {
        "lists": [(page.label, fixed_url(page.url_name)) for page in LISTS],
        "menus": menus.for_filters(query.filters),
        "filtered": bool(query.filters),
        "kept": f"?{urlencode(query.filters)}" if query.filters else "",
    }
    return render(request, template, context | _undoable(request))


def _undoable(request: HttpRequest) -> dict[str, Any]:
    """Without scripts, a dismissal returns to the list with the community's slug."""
    if not (slug := request.GET.get("dismissed", "").replace("\0", "")):
        return {}
    return {"undoable": beliefs.dismissed(account_of(request).person_id).filter(slug=slug).first()}


@compiled
def _progress(*, person: int) -> QuerySet[Any, Any]:
    """Skipping the question about interests also leaves a Taste, so it is asked only once."""
    joined = Membership.objects.current().filter(person=OuterRef("pk"))
    taste = Taste.objects.filter(person=OuterRef("pk"), catalogue__key=DOMAIN.key)
    interested = taste.filter(interests__0__isnull=False)
    return Person.objects.filter(pk=person).values_list(*map(Exists, (joined, taste, interested)))
