"""The staff pages for experiments."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from recommender.experiments import actions, simulations
from recommender.experiments.results import results
from recommender.experiments.simulation import VISITORS
from recommender.experiments.tastes import METHODS
from recommender.models import Catalogue, Experiment, Viewer, domain_of
from recommender.serving.measures import WORDING
from recommender.views import outcomes
from recommender.views.downloads import csv_file

PAGE_SIZE = 20

Surface = Experiment.Surface


@login_required
@require_safe
def experiments(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request.user)
    context = {
        "page": Paginator(actions.recent(viewer), PAGE_SIZE).get_page(request.GET.get("page")),
        "simulations": simulations.recent(viewer),
        "catalogues": Catalogue.objects.order_by("pk"),
        "methods": METHODS,
        "visitors": VISITORS,
    }
    return render(request, "experiments/list.html", context)


@login_required
@require_safe
def new(request: HttpRequest) -> HttpResponse:
    """What can be compared depends on the list, which the address therefore names."""
    running = actions.recent(Viewer.of(request.user)).filter(stopped=None)
    catalogues = list(Catalogue.objects.order_by("pk").values_list("key", flat=True))
    domain = domain_of(request.GET.get("catalogue") or catalogues[0])
    personal = request.GET.get("surface") == Surface.PERSONAL
    surface = Surface.PERSONAL if personal else Surface.RELATED
    context = {
        "catalogues": catalogues,
        "catalogue": domain.key,
        "surfaces": Surface,
        "surface": surface,
        "methods": [(name, WORDING.get(name)) for name in actions.methods_for(domain, surface)],
        "has_layouts": domain.draws_variants and not personal,
        "running": running.filter(catalogue__key=domain.key, surface=surface).first(),
        "most": actions.MAX_ARMS,
    }
    return render(request, "experiments/new.html", context)


@login_required
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    form = request.POST
    started = actions.start(
        Viewer.of(request.user),
        form.get("catalogue", ""),
        form.getlist("arm"),
        kind=form.get("kind", Experiment.Kind.INTERLEAVED),
        surface=form.get("surface", ""),
        name=form.get("name", ""),
        newcomers_only="newcomers_only" in form,
    )
    return redirect("experiment", started.pk)


@login_required
@require_safe
def show(request: HttpRequest, experiment: int) -> HttpResponse:
    found = actions.find(Viewer.of(request.user), experiment)
    context = {"experiment": found, **outcomes.for_page(results(found), found.kind)}
    return render(request, "experiments/experiment.html", context)


@login_required
@require_safe
def download(request: HttpRequest, experiment: int) -> HttpResponse:
    found = actions.find(Viewer.of(request.user), experiment)
    rows = outcomes.for_file(results(found), found.kind)
    return csv_file(f"experiment-{found.pk}.csv", outcomes.CSV_HEADER, rows)


@login_required
@require_POST
def stop(request: HttpRequest, experiment: int) -> HttpResponse:
    return redirect("experiment", actions.stop(Viewer.of(request.user), experiment).pk)


@login_required
@require_POST
def make_default(request: HttpRequest, experiment: int) -> HttpResponse:
    return redirect("experiment", actions.make_default(Viewer.of(request.user), experiment).pk)


@login_required
@require_POST
def undo_default(request: HttpRequest, experiment: int) -> HttpResponse:
    return redirect("experiment", actions.undo_default(Viewer.of(request.user), experiment).pk)
