"""Reporting an error in the catalogue, and settling the report."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from courses.catalogue.models import Course
from courses.teaching.actions import reporting
from courses.teaching.models import MAX_NOTE, ErrorReport
from recommender.errors import Refused

SHOWN = 20


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, code: str) -> HttpResponse:
    actor, course = account_of(request), Course.objects.find(code)
    text, refusal = request.POST.get("text", ""), ""
    if request.method == "POST":
        try:
            reporting.report(actor, course, text)
        except Refused as refused:
            refusal = str(refused)
        else:
            messages.success(request, _("Thank you. You will be told what comes of it."))
            return redirect("report-error", course.slug)
    own = ErrorReport.objects.filter(person=actor.person_id, listing__course=course)
    context = {
        "course": course,
        "text": text,
        "refusal": refusal,
        "most": MAX_NOTE,
        "own": own.order_by("-pk")[:SHOWN],
    }
    return render(request, "teaching/report.html", context, status=400 if refusal else 200)


@login_required
@require_POST
def settle(request: HttpRequest, error_id: int) -> HttpResponse:
    state, reply = request.POST.get("state", ""), request.POST.get("reply", "")
    reporting.settle(account_of(request), error_id, state, reply)
    messages.success(request, _("The report is settled, and the student was told."))
    return go_back(request, reverse("my-courses"))
