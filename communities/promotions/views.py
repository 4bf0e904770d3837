from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.models import SiteSettings
from commons.site.permissions import staff_page
from communities.promotions import actions, auction
from communities.promotions.models import Budget
from communities.promotions.report import report
from communities.promotions.serializers import BidSerializer, GrantSerializer
from communities.promotions.standing import standing
from communities.views.lookup import find, header
from recommender.api.parameters import for_page
from recommender.errors import Unknown
from recommender.models import Viewer
from recommender.views.charts import Figure, percentages

PER_PAGE = 25


@never_cache
@require_safe
def follow(request: HttpRequest, slug: str) -> HttpResponse:
    community, offer = find(request, slug), auction.read(request.GET.get("offer", ""))
    is_a_look = request.method == "GET" and "Sec-Purpose" not in request.headers
    if offer and is_a_look and offer.community == community.pk:
        actions.click(Viewer.of(request.user), auction.payer_of(request), offer)
    return redirect(community)


@never_cache
@login_required
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    context, community, actor = header(request, slug), find(request, slug), account_of(request)
    if not SiteSettings.of(request).promotions:
        raise Unknown(_("This site has no promotions."))
    if request.method != "POST":
        context |= standing(actor, community) | {"receipt": get_random_string(16)}
        return render(request, "promotions/manage.html", context | {"most": actions.MAX_BID})
    if "credits" in request.POST:
        actions.grant(actor, community, **for_page(GrantSerializer(), request.POST))
        messages.success(request, _("The credits are changed."))
    else:
        given = for_page(BidSerializer(), request.POST)
        actions.bid(actor, community, given["keyword"], given["amount"])
        messages.success(request, _("Your bids are saved."))
    return redirect(request.path)


@staff_page
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    found = report(account_of(request))
    keyword, rewrite = found.by_keyword.coverage, found.by_rewrite.coverage
    shares = [Figure(_("Keywords alone"), keyword), Figure(_("With rewrites"), keyword + rewrite)]
    budgets = Budget.objects.select_related("community").order_by("-credits", "pk")
    context = {
        "report": found,
        "chart": percentages(shares),
        "page": Paginator(budgets, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "promotions/staff.html", context)


@staff_page
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    actions.switch(account_of(request), "on" in request.POST)
    return redirect("staff-promotions")
