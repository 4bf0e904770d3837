from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.moderation.actions import reports
from commons.moderation.queue import page_of_cases
from commons.site.navigation import go_back
from commons.site.permissions import staff_page


@staff_page
@require_safe
def staff_queue(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/staff_queue.html", page_of_cases(request))


@require_POST
@login_required
def dismiss(request: HttpRequest, report_id: int) -> HttpResponse:
    reports.dismiss(account_of(request), report_id)
    messages.success(request, _("The report is dismissed."))
    return go_back(request)


@require_POST
@login_required
def delete(request: HttpRequest, report_id: int) -> HttpResponse:
    sanctions = reports.delete_reported(account_of(request), report_id).sanctions
    messages.success(request, _("What was reported is deleted."))
    return redirect(sanctions) if sanctions else go_back(request)
