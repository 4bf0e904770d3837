"""Pages about whole plans: setting up, comparing, switching and printing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from courses.planning.plans import comparing
from courses.planning.plans.actions import completing, plans
from courses.planning.plans.board import Board
from courses.planning.plans.forms import ProgramsForm, SettingsForm
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet
from courses.records.views.record import own_page
from recommender.errors import Refused


@require_POST
@own_page
def start(request: HttpRequest) -> HttpResponse:
    return redirect(plans.start(account_of(request), request.POST.get("name", "")))


@own_page
def set_up(request: HttpRequest, plan_id: int) -> HttpResponse:
    actor = account_of(request)
    plan = Plan.objects.find(actor.person_id, plan_id)
    form = SettingsForm(actor, plan, request.POST or None)
    if form.is_valid():
        try:
            return redirect(plans.set_up(actor, plan_id, **form.cleaned_data))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"plan": plan, "form": form}
    return render(request, "plans/settings.html", context, status=400 if form.errors else 200)


@require_POST
@own_page
def make_main(request: HttpRequest, plan_id: int) -> HttpResponse:
    return redirect(plans.set_up(account_of(request), plan_id, main=True))


@require_POST
@own_page
def copy(request: HttpRequest, plan_id: int) -> HttpResponse:
    return redirect(plans.copy(account_of(request), plan_id))


@require_POST
@own_page
def delete(request: HttpRequest, plan_id: int) -> HttpResponse:
    plans.delete(account_of(request), plan_id)
    messages.success(request, _("The plan is deleted."))
    return redirect("plans")


@require_safe
@own_page
def compare(request: HttpRequest) -> HttpResponse:
    every = list(Plan.objects.of(account_of(request).person_id))
    if not every:
        return redirect("plans")
    asked = request.GET.getlist("plan")
    chosen = ([plan for plan in every if str(plan.pk) in asked] or every)[: comparing.MAX_COMPARED]
    context = {
        "every": every,
        "chosen": chosen,
        "most": comparing.MAX_COMPARED,
        "comparison": comparing.side_by_side(chosen),
    }
    return render(request, "plans/compare.html", context)


@own_page
def what_if(request: HttpRequest, plan_id: int) -> HttpResponse:
    """A GET shows what would change. A POST makes that a new plan, and completes it."""
    actor = account_of(request)
    plan = Plan.objects.find(actor.person_id, plan_id)
    form = ProgramsForm(actor, request.POST or request.GET)
    ids = form.cleaned_data["programs"] if form.is_valid() else []
    if ids and request.method == "POST":
        new = plans.copy(actor, plan_id, programs=ids)
        try:
            completing.complete(actor, new.pk)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(new)
    switch = comparing.switch(Sheet(plan), plans.programs_of(actor, ids)) if ids else None
    context = {"plan": plan, "form": form, "ids": ids, "switch": switch}
    return render(request, "plans/what_if.html", context, status=400 if form.errors else 200)


@require_safe
@own_page
def printable(request: HttpRequest, plan_id: int) -> HttpResponse:
    sheet = Sheet(Plan.objects.find(account_of(request).person_id, plan_id))
    context = {"plan": sheet.plan, "sheet": sheet, "board": Board(sheet)}
    return render(request, "plans/print.html", context | {"grades": "grades" in request.GET})
