"""The workflow editor. Whatever goes wrong, it answers with the text that was sent."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from recommender import flexrecs
from recommender.errors import Refused
from recommender.evaluation import actions as evaluations
from recommender.evaluation.workflows import DRAFT
from recommender.flexrecs import actions, controls, drafts, history, library, scores
from recommender.flexrecs.inspecting import inspect
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.standard import reference
from recommender.models import Domain, Viewer, domain_of
from recommender.models.domain import require_staff
from recommender.serving.query import WORKFLOW
from recommender.views.diagrams import diagram

STARTER = Path(flexrecs.__file__).parent / "starter.yaml"
USUAL_RIVALS = ("popular", "ease")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, catalogue: str, workflow: str = "") -> HttpResponse:
    """Without `workflow`, a new one: from the starter, or as a copy of `?copy=NAME`."""
    viewer, form = Viewer.of(request.user), request.POST
    require_staff(viewer)
    domain, do = domain_of(catalogue), form.get("do", "check")
    if request.method == "POST":
        text, revision = form.get("source", "").replace("\r\n", "\n"), form.get("revision", "")
    else:
        text, revision = _opened(domain, workflow, request.GET.get("copy", ""))
    context: dict[str, Any] = {"catalogue": catalogue, "name": workflow, "source": text}
    given = {}
    with suppress(Refused):
        # While the text changes, the controls follow its defaults.
        sent = controls.parameters_in(form.dict()) if do != "check" else {}
        given = controls.still_valid(parse(text), sent)
    try:
        if do == "publish":
            return _publish(request, viewer, catalogue, text, revision)
        if do == "score":
            draft = {"source": text, "parameters": given}
            methods, split = [DRAFT, *form.getlist("method")], form.get("split", "")
            context["job"] = evaluations.start(viewer, catalogue, methods, split, draft)
    except actions.Conflict as conflict:
        # Having seen the difference, they may publish over it.
        context |= {"refusal": conflict, "difference": history.difference(conflict.source, text)}
        revision = conflict.revision
    except Refused as refusal:
        context["refusal"] = refusal
    found = inspect(viewer, domain, text, given, run=do == "run", item=form.get("item", ""))
    context |= {"found": found, "item": form.get("item", ""), "revision": revision}
    if found.workflow:
        context["diagram"] = diagram(drafts.graph(found.workflow))
        context["controls"] = list(controls.controls_of(found.workflow, given))
    if "HX-Request" in request.headers:
        return render(request, "recommender/workflow.html#update", context)
    context |= {
        "relations": reference(domain),
        "rivals": _rivals(domain),
        "chosen": form.getlist("method") if form else [*USUAL_RIVALS, WORKFLOW + workflow],
        "split": form.get("split"),
    }
    status = 400 if "refusal" in context else 200
    return render(request, "recommender/workflow.html", context, status=status)


def _opened(domain: Domain, name: str, copy: str) -> tuple[str, str]:
    """The text to start from, and the revision that publishing it would replace."""
    if name:
        found = history.standing(domain, name)
        return found.workflow.source, "" if found.withdrawn else found.workflow.revision
    if not copy:
        return STARTER.read_text(encoding="utf-8"), ""
    source = history.standing(domain, copy).workflow.source
    named = rf"""((?:^|[{{,]\s*)["']?name["']?\s*:\s*["']?){copy}\b"""
    return re.sub(named, rf"\g<1>{copy[:45]}-copy", source, count=1, flags=re.MULTILINE), ""


def _publish(
    request: HttpRequest, viewer: Viewer, catalogue: str, text: str, revision: str
) -> HttpResponse:
    version = actions.publish(viewer, text, catalogue, revision)
    messages.success(request, _("Version %d is published.") % version.number)
    return redirect("workflow", catalogue, version.name)


def _rivals(domain: Domain) -> list[str]:
    served = library.workflows(domain).values()
    models = [name for name in scores.offered(domain) if name != "factors"]
    return [*sorted(WORKFLOW + each.name for each in served if "person" in each.subjects), *models]
