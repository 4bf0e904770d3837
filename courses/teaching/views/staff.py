"""Staff's queues: claims, and reports of errors."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.paging import UncountedPage
from commons.site.permissions import staff_page
from courses.teaching import queues, rights
from courses.teaching.actions import claiming
from courses.teaching.models import MAX_NOTE
from recommender.models import Viewer

PAGE_SIZE = 50


@staff_page
@require_safe
def teachers(request: HttpRequest) -> HttpResponse:
    page = UncountedPage(request, queues.claims(), PAGE_SIZE)
    return render(request, "teaching/teachers.html", {"page": page})


@staff_page
@require_POST
def approve(request: HttpRequest, claim_id: int) -> HttpResponse:
    claiming.approve(account_of(request), claim_id)
    messages.success(request, _("You approved the claim."))
    return redirect("teachers")


@staff_page
@require_POST
def remove(request: HttpRequest, claim_id: int) -> HttpResponse:
    claiming.remove(account_of(request), claim_id)
    messages.success(request, _("The claim is gone, and its holder was told."))
    return redirect("teachers")


@staff_page
@require_safe
def errors(request: HttpRequest) -> HttpResponse:
    page = UncountedPage(request, queues.reports(Viewer.of(request.user)), PAGE_SIZE)
    teachers = rights.teachers_of([report.listing.course_id for report in page])
    looked_after = {course for course, people in teachers.items() if people}
    context = {"page": page, "looked_after": looked_after, "most": MAX_NOTE}
    return render(request, "teaching/errors.html", context)
