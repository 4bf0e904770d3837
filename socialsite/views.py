"""The home page, the metrics and the health check."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from commons.site.sections import SECTIONS, is_on
from communities.domain import DOMAIN
from communities.personal.views import lists
from communities.views.browse import highlights
from recommender.models import Catalogue


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not is_on(request, "communities"):
        return redirect(next(name for name in SECTIONS if is_on(request, name)))
    if request.user.is_authenticated:
        return lists.home(request)
    return render(request, "socialsite/home.html", highlights())


@login_not_required
@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    from socialsite.monitoring.metrics import answer

    return answer(request)


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 once the database answers and has been migrated."""
    try:
        DOMAIN.catalogue()
    except (DatabaseError, Catalogue.DoesNotExist):
        return HttpResponse("The database is not ready.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")
