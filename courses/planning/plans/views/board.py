"""A plan's page, and the changes that are made on it."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import User, account_of
from commons.site.navigation import go_back
from courses.catalogue.terms import name_of
from courses.planning.plans.actions import completing, history, placing, plans
from courses.planning.plans.board import Board
from courses.planning.plans.forms import number_in
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet
from courses.planning.plans.views.cards import shown
from courses.records.views.record import own_page
from recommender.errors import Refused


@require_safe
@own_page
def main(request: HttpRequest) -> HttpResponse:
    if first := Plan.objects.of(account_of(request).person_id).first():
        return _page(request, first)
    return render(request, "plans/none.html")


@require_safe
@own_page
def plan(request: HttpRequest, plan_id: int) -> HttpResponse:
    return _page(request, Plan.objects.find(account_of(request).person_id, plan_id))


def _page(request: HttpRequest, plan: Plan, problem: str = "") -> HttpResponse:
    """`open` and `at` name the course to edit and to focus, and `add` the term to add to."""
    sheet, asked = Sheet(plan), request.GET
    board = Board(sheet)
    base = plan.get_absolute_url()
    draw = partial(shown, base=base, focused=asked.get("at", ""))
    years = [
        (year, [(each.term, each.credits, draw(each.cards), each.findings) for each in columns])
        for year, columns in board.years
    ]
    end = sheet.terms[-1].rank if sheet.terms else timezone.localdate().year * 100 + plan.last % 100
    context = {
        "plan": plan,
        "base": base,
        "sheet": sheet,
        "audit": sheet.audit,
        "board": board,
        "plans": Plan.objects.of(plan.person_id).values_list("pk", "name"),
        "years": years,
        "overdue": list(draw(board.overdue)),
        "opened": asked.get("open"),
        "adding": next((t for t in sheet.terms if str(t.rank) == asked.get("add")), None),
        "suggested": sum(row.suggested for row in sheet.rows),
        "done": "done" in asked,
        "problem": problem,
        "longer": name_of(max(end, plan.last) + 100),
        "shorter": name_of(end - 100) if sheet.terms and end - 100 >= sheet.terms[0].rank else "",
    }
    return render(request, "plans/plan.html", context, status=400 if problem else 200)


def _edit(act: Callable[..., dict[str, Any] | None]) -> Callable[..., HttpResponse]:
    """A view that does `act`, and shows the plan with the query that it returns."""

    @wraps(act)
    def view(request: HttpRequest, plan_id: int, **names: Any) -> HttpResponse:
        actor = account_of(request)
        try:
            query = act(actor, plan_id, request.POST, **names)
        except Refused as refusal:
            return _page(request, Plan.objects.find(actor.person_id, plan_id), str(refusal))
        return redirect(reverse("plan", args=[plan_id], query={"done": 1, **(query or {})}))

    return require_POST(own_page(view))


@_edit
def add(actor: User, plan_id: int, sent: Any) -> dict[str, Any]:
    """The field stays open, since the next course is most likely of the same term."""
    planned = placing.add(actor, plan_id, sent.get("code", ""), sent.get("term", ""))
    return {"add": planned.rank}


@_edit
def change(actor: User, plan_id: int, sent: Any, planned_id: int) -> dict[str, Any]:
    """A box is sent after a hidden “no”, and each state after the words of its condition."""
    placing.change(
        actor,
        plan_id,
        planned_id,
        term=sent.get("term"),
        credits=number_in(sent, "credits"),
        conditions=dict(
            zip(_unwrapped(sent.getlist("words")), sent.getlist("state"), strict=False)
        ),
        **{name: sent[name] == "yes" for name in ("fixed", "waived") if name in sent},
    )
    return {"at": planned_id} if "term" in sent else {}


def _unwrapped(texts: list[str]) -> list[str]:
    """A browser sends every line break as CRLF."""
    return [text.replace("\r\n", "\n") for text in texts]


@_edit
def remove(actor: User, plan_id: int, sent: Any, planned_id: int) -> None:
    placing.remove(actor, plan_id, planned_id)


@_edit
def undo(actor: User, plan_id: int, sent: Any) -> None:
    history.undo(actor, plan_id, number_in(sent, "version", forms.IntegerField))


@_edit
def complete(actor: User, plan_id: int, sent: Any) -> None:
    completing.complete(actor, plan_id)


@_edit
def drop_suggestions(actor: User, plan_id: int, sent: Any) -> None:
    completing.drop_suggestions(actor, plan_id)


@_edit
def end(actor: User, plan_id: int, sent: Any) -> None:
    plans.set_up(actor, plan_id, last=sent.get("last", ""))


@require_POST
@own_page
def plan_course(request: HttpRequest, code: str) -> HttpResponse:
    planned = placing.add_to_main(account_of(request), code)
    term = name_of(planned.rank)
    if "HX-Request" in request.headers:
        return render(request, "plans/planned.html", {"planned": planned, "term": term})
    said = _("%(code)s is in your plan for %(term)s.")
    messages.success(request, said % {"code": planned.listing, "term": term})
    return go_back(request)
