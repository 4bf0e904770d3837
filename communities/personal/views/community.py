"""What a member tells the recommender about one community, and what it predicts."""

from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from rest_framework import serializers

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from communities.domain import DOMAIN
from communities.personal import actions, beliefs
from communities.views.lookup import find, header
from recommender.serving import taste
from recommender.serving.attribution import visitor_of

_SECONDS = serializers.IntegerField(min_value=1, max_value=taste.MOST_SECONDS)


@require_POST
@login_required
def dismiss(request: HttpRequest, slug: str, dismissed: bool) -> HttpResponse:
    community = find(request, slug)
    actions.set_dismissed(account_of(request), community, dismissed)
    if "HX-Request" in request.headers:
        card = {"url": community.get_absolute_url(), "slug": slug, "title": community.title}
        template = "personal/undo.html" if dismissed else "components/card.html#dismissing"
        return render(request, template, {"card": card})
    back = urlsplit(go_back(request).url)
    query = QueryDict(back.query, mutable=True)
    query.setlist("dismissed", [community.slug] if dismissed else [])
    return redirect(back._replace(query=query.urlencode()).geturl())


@require_POST
@login_required
def ignore(request: HttpRequest, slug: str, ignored: bool) -> HttpResponse:
    actions.set_ignored(account_of(request), find(request, slug), ignored)
    return go_back(request)


@require_POST
@login_required
def reading(request: HttpRequest, slug: str) -> HttpResponse:
    """Where reading.js reports the seconds for which a page was visible."""
    context = header(request, slug)
    try:
        seconds = _SECONDS.run_validation(request.POST.get("seconds"))
    except serializers.ValidationError:
        return HttpResponse(status=400)
    if context["is_noticed"] and visitor_of(request):
        taste.notice_reading(DOMAIN, account_of(request).person_id, context["card"]["id"], seconds)
    return HttpResponse(status=204)


@require_safe
@login_required
@vary_on_headers("HX-Target")
def prediction(request: HttpRequest, slug: str) -> HttpResponse:
    context = header(request, slug)
    if context["is_predictable"]:
        person_id = account_of(request).person_id
        context["stars"] = beliefs.predicted_stars(person_id, context["card"]["key"])
    fragment = "#stars" if request.headers.get("HX-Target") == "prediction" else ""
    return render(request, f"personal/prediction.html{fragment}", context | {"predicting": True})
