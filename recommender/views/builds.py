"""The staff page for builds."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from recommender.builds import actions
from recommender.builds.parts import Recipe, recipes_of
from recommender.builds.published import serving
from recommender.models import Build, Catalogue, Job, Part, Viewer, domain_of
from recommender.models.domain import require_staff
from recommender.views.charts import Figure, chart

# Each build, with the label of each of its parts.
History = list[tuple[Build, list[tuple[str, Part]]]]

LABELS = {
    "related": _("Related items"),
    "links": _("Links"),
    "tags": _("Tag suggestions"),
    "spam": _("Spam scores"),
    "clicks": _("Related searches"),
    "personal": _("Personal lists"),
    "ratings": _("Predicted ratings"),
    "grades": _("Expected grades"),
}


@login_required
@require_safe
def builds(request: HttpRequest) -> HttpResponse:
    require_staff(Viewer.of(request.user))
    catalogues = list(Catalogue.objects.order_by("pk"))
    key = request.GET.get("catalogue")
    catalogue = domain_of(key).catalogue() if key else catalogues[0]
    history = history_of(catalogue)
    parts = [_status(catalogue, recipe, history) for recipe in recipes_of(catalogue.key).values()]
    withdrawable, names = actions.withdrawable(catalogue)
    context = {
        "catalogues": catalogues,
        "catalogue": catalogue,
        "parts": parts,
        "in_use": [status["part"] for status in parts],
        "history": history,
        "withdrawable": withdrawable,
        "withdrawn": ", ".join(_label(name).lower() for name in names),
        "busy": any(status["busy"] for status in parts),
        "imports": catalogue.jobs.imports().exclude(state=Job.State.DONE),
    }
    fragment = "#status" if "HX-Request" in request.headers else ""
    return render(request, f"recommender/builds.html{fragment}", context)


def history_of(catalogue: Catalogue, limit: int | None = None) -> History:
    """For build_history.html, newest first."""
    in_order = Prefetch("parts", Part.objects.defer("files").order_by("pk"))
    newest = catalogue.builds.order_by("-pk").prefetch_related(in_order)[:limit]
    return [(build, [(_label(p.name), p) for p in build.parts.all()]) for build in newest]


def _label(name: str) -> str:
    return str(LABELS.get(name, name))


def _status(catalogue: Catalogue, recipe: Recipe, history: History) -> dict[str, Any]:
    made = [part for _build, parts in history for _name, part in parts if part.name == recipe.name]
    opened = serving(catalogue.key, recipe)
    part = next((part for part in made if opened and part.build_id == opened.build), None)
    return {
        "label": _label(recipe.name),
        "part": part,
        "busy": any(each.state in Part.UNFINISHED for each in made),
        "failed": bool(made) and made[0].state == Part.State.FAILED,
        "changed": part and part.build.revision != catalogue.revision,
        "interval": round(settings.REBUILD_SECONDS * recipe.patience),
        "choice": _choice(part) if part and {"tuning", "rated"} <= part.details.keys() else None,
    }


def _choice(part: Part) -> dict[str, Any]:
    """What `auto` is made of, and how it and its candidates scored."""
    tuning, rated = part.details["tuning"], part.details["rated"]
    scores, weights, members = tuning["scores"], tuning["weights"], tuning["members"]
    ranked = sorted(scores, key=scores.get, reverse=not rated)
    return {
        "tuning": tuning,
        "reused": not part.jobs.filter(arguments__step="tune").exists(),
        "members": [
            (name, round(100 * weights.get(name, 0)), members[name].items())
            for name in sorted(members, key=lambda name: -weights.get(name, 0))
        ],
        "chart": ranked and chart((Figure(n, scores[n]) for n in ranked), from_zero=not rated),
    }


@login_required
@require_POST
def rebuild(request: HttpRequest, catalogue: str) -> HttpResponse:
    actions.rebuild_now(Viewer.of(request.user), catalogue)
    return redirect(reverse("builds", query={"catalogue": catalogue}))


@login_required
@require_POST
def roll_back(request: HttpRequest, catalogue: str, build: int) -> HttpResponse:
    actions.roll_back(Viewer.of(request.user), catalogue, build)
    messages.success(request, _("The previous build is serving again."))
    return redirect(reverse("builds", query={"catalogue": catalogue}))
