"""The staff pages that list workflows and their versions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.flexrecs import actions, history, library
from recommender.models import Catalogue, Viewer, domain_of
from recommender.models.domain import require_staff


@login_required
@require_safe
def workflows(request: HttpRequest) -> HttpResponse:
    require_staff(Viewer.of(request.user))
    keys = Catalogue.objects.order_by("pk").values_list("key", flat=True)
    catalogues = [(key, history.standings(domain_of(key))) for key in keys]
    return render(request, "recommender/workflows.html", {"catalogues": catalogues})


@login_required
@require_safe
def versions(request: HttpRequest, catalogue: str, workflow: str) -> HttpResponse:
    require_staff(Viewer.of(request.user))
    domain = domain_of(catalogue)
    context = {
        "catalogue": catalogue,
        "standing": history.standing(domain, workflow),
        "changes": list(history.changes(domain, workflow)),
        "revision": library.revision(domain, workflow),
        "has_file": workflow in library.files(domain),
    }
    return render(request, "recommender/workflow_history.html", context)


@login_required
@require_POST
def restore(request: HttpRequest, catalogue: str, workflow: str, version: int) -> HttpResponse:
    seen = actions.Seen(catalogue, workflow, request.POST.get("revision", ""))
    restored = actions.restore(Viewer.of(request.user), version, seen)
    messages.success(request, _("Version %d is published again.") % restored.number)
    return redirect("workflow-history", catalogue, workflow)


@login_required
@require_POST
def withdraw(request: HttpRequest, catalogue: str, workflow: str) -> HttpResponse:
    seen = actions.Seen(catalogue, workflow, request.POST.get("revision", ""))
    actions.withdraw_seen(Viewer.of(request.user), seen)
    messages.success(request, _("It is withdrawn. Its versions are kept."))
    return redirect("workflow-history", catalogue, workflow)
