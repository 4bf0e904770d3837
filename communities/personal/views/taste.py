"""The pages on which a member sees and edits what the site believes about them."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers

from commons.accounts.models import account_of
from commons.content.languages import language_name
from commons.site.navigation import go_back
from communities.domain import DOMAIN
from communities.personal import actions, beliefs
from communities.symbols import icon_for
from recommender.api.parameters import for_page
from recommender.serving import circles, taste
from recommender.serving.filters import categories_in_use

PAGE_SIZE = 25


class WordForm(serializers.Serializer):
    word = serializers.CharField(allow_blank=True)
    weight = serializers.ChoiceField([1, 0, -1])


def interest_choices(held: Sequence[str]) -> list[tuple[str, str, bool]]:
    """Each category's name, its icon, and whether it is held."""
    names = sorted({*categories_in_use(DOMAIN), *held}, key=str.casefold)
    return [(name, icon_for("", name) or "shapes", name in held) for name in names]


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    person = account_of(request).person
    stated = taste.taste_of(DOMAIN, person.pk)
    labels = {
        circles.FRIENDS: _("Friends"),
        circles.FURTHER: _("Friends of friends"),
        circles.COUNTRY: _("People in my country"),
    }
    context = {
        "interests": interest_choices(stated.interests),
        "inferred": beliefs.inferred_words(person.pk),
        "edited": sorted(stated.words.items()),
        "max_word": taste.MAX_WORD,
        "circles": [(name, label, name in stated.favoured) for name, label in labels.items()],
        "has_country": bool(person.attributes.get("country")),
        "languages": [language_name(code) for code in person.attributes.get("languages", ())],
        "implicit": stated.implicit,
    }
    return render(request, "personal/taste.html", context)


@require_safe
@login_required
def history(request: HttpRequest) -> HttpResponse:
    return _paged(request, "history", beliefs.influences(account_of(request).person_id))


@require_safe
@login_required
def dismissed(request: HttpRequest) -> HttpResponse:
    return _paged(request, "dismissed", beliefs.dismissed(account_of(request).person_id))


@require_POST
@login_required
def interests(request: HttpRequest) -> HttpResponse:
    chosen = [] if "skip" in request.POST else request.POST.getlist("interests")
    actions.change(account_of(request), interests=chosen)
    if chosen:
        messages.success(request, _("Your interests are saved."))
    return go_back(request)


@require_POST
@login_required
def words(request: HttpRequest) -> HttpResponse:
    if "reset" in request.POST:
        actions.change(account_of(request), words={})
    else:
        actions.weigh_word(account_of(request), **for_page(WordForm(), request.POST.dict()))
    return redirect(reverse("taste") + "#words")


@require_POST
@login_required
def favoured(request: HttpRequest) -> HttpResponse:
    actions.change(account_of(request), favoured=request.POST.getlist("favoured"))
    messages.success(request, _("Saved whose choices count for more."))
    return redirect("taste")


@require_POST
@login_required
def implicit(request: HttpRequest, allowed: bool) -> HttpResponse:
    actions.change(account_of(request), implicit=allowed)
    stopped = _("Your visits and reading time are deleted, and no more will be recorded.")
    messages.success(request, _("Your activity shapes your lists again.") if allowed else stopped)
    return redirect("taste")


def _paged(request: HttpRequest, name: str, rows: Any) -> HttpResponse:
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, f"personal/{name}.html", {"page": page})
