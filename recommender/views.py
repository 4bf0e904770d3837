"""The staff page for builds."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.builds import actions
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.models import Catalogue, Job, Part, Viewer


@login_required
@require_safe
def builds(request: HttpRequest) -> HttpResponse:
    actions.require_staff(Viewer.of(request.user))
    catalogues = [_status(c) for c in Catalogue.objects.order_by("pk")]
    context = {
        "catalogues": catalogues,
        "busy": any(status["busy"] for status in catalogues),
        "interval": round(settings.REBUILD_SECONDS),
    }
    fragment = "#status" if "HX-Request" in request.headers else ""
    return render(request, f"recommender/builds.html{fragment}", context)


def _status(catalogue: Catalogue) -> dict[str, Any]:
    history = list(catalogue.builds.order_by("-pk").prefetch_related("parts"))
    part = serving(catalogue.key, RELATED)
    current = next((build for build in history if part and build.pk == part.build), None)
    return {
        "catalogue": catalogue,
        "builds": history,
        "current": current,
        "changed": current is None or current.revision != catalogue.revision,
        "can_roll_back": actions.can_roll_back(catalogue),
        "busy": any(build.state in Part.UNFINISHED for build in history),
        "imports": catalogue.jobs.filter(part=None).exclude(state=Job.State.DONE),
    }


@login_required
@require_POST
def rebuild(request: HttpRequest, catalogue: str) -> HttpResponse:
    actions.rebuild_now(Viewer.of(request.user), catalogue)
    return redirect("builds")


@login_required
@require_POST
def roll_back(request: HttpRequest, catalogue: str, build: int) -> HttpResponse:
    actions.roll_back(Viewer.of(request.user), catalogue, build)
    messages.success(request, _("The previous build is serving again."))
    return redirect("builds")
