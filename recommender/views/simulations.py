"""The staff pages for simulated experiments."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.errors import Refused, Unknown
from recommender.experiments import simulations
from recommender.models import Experiment, Viewer
from recommender.views import outcomes
from recommender.views.downloads import csv_file

KIND = Experiment.Kind.INTERLEAVED


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = request.POST
    try:
        visitors = int(form.get("visitors", ""))
    except ValueError:
        raise Refused(_("Give the number of visitors as a whole number.")) from None
    viewer, catalogue = Viewer.of(request.user), form.get("catalogue", "")
    job = simulations.start(viewer, catalogue, form.getlist("method"), visitors)
    return redirect("simulation", job.pk)


@login_required
@require_safe
def show(request: HttpRequest, job: int) -> HttpResponse:
    asked = simulations.find(Viewer.of(request.user), job)
    found = simulations.found_by(asked)
    context = {"job": asked, "simulation": found}
    if found:
        context |= outcomes.for_page(found.results, KIND)
    fragment = "#simulation" if "HX-Request" in request.headers else ""
    return render(request, f"experiments/simulation.html{fragment}", context)


@login_required
@require_safe
def download(request: HttpRequest, job: int) -> HttpResponse:
    found = simulations.found_by(simulations.find(Viewer.of(request.user), job))
    if not found:
        raise Unknown(_("That simulation has no results."))
    runs = [
        ("simulated", "runs", run.run, column, getattr(run, column))
        for run in found.runs
        for column in run._fields[1:]
    ]
    rows = [*outcomes.for_file(found.results, KIND), *runs]
    return csv_file(f"simulated-experiment-{job}.csv", outcomes.CSV_HEADER, rows)
