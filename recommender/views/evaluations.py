"""The staff page for evaluations."""

from datetime import datetime

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.algorithms import MODELS
from recommender.algorithms.evaluation import Measurement
from recommender.errors import Unknown
from recommender.evaluation import actions
from recommender.evaluation.measuring import DEFAULT_METHODS
from recommender.models import Catalogue, Job, Viewer
from recommender.serving.query import WORKFLOW
from recommender.views.downloads import csv_file
from recommender.views.findings import sections


@login_required
@require_safe
def evaluation(request: HttpRequest, job: int | None = None) -> HttpResponse:
    """That one, or the newest."""
    viewer = Viewer.of(request.user)
    recent = actions.recent(viewer)
    history = [(each, datetime.fromisoformat(each.arguments["created"])) for each in recent]
    shown = next(iter(recent), None) if job is None else actions.find(viewer, job)
    chosen = shown.arguments["methods"] if shown else DEFAULT_METHODS
    context = {
        "shown": shown,
        "sections": shown and sections(shown.result.get("rows", []), shown.arguments["k"]),
        "history": history,
        "catalogues": Catalogue.objects.order_by("pk"),
        "methods": [*MODELS, *(name for name in chosen if name.startswith(WORKFLOW))],
        "chosen": chosen,
    }
    fragment = "#results" if "HX-Request" in request.headers else ""
    return render(request, f"recommender/evaluation.html{fragment}", context)


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form, viewer = request.POST, Viewer.of(request.user)
    actions.start(viewer, form.get("catalogue", ""), form.getlist("method"), form.get("split", ""))
    return redirect("evaluation")


@login_required
@require_POST
def cancel(request: HttpRequest, job: int) -> HttpResponse:
    actions.cancel(Viewer.of(request.user), job)
    return redirect("evaluation")


@login_required
@require_safe
def download(request: HttpRequest, job: int) -> HttpResponse:
    found = actions.find(Viewer.of(request.user), job)
    if found.state != Job.State.DONE:
        raise Unknown(_("That evaluation has no results."))
    name = f"evaluation-{found.catalogue.key}-{found.pk}.csv"
    return csv_file(name, Measurement._fields, found.result["rows"])
