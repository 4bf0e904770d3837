"""The campus's programs, for staff."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.paging import UncountedPage
from commons.site.permissions import staff_page
from courses.planning.programs.actions import writing
from courses.planning.programs.models import Program
from courses.planning.programs.views.student import PAGE_SIZE


@staff_page
@require_safe
def programs(request: HttpRequest) -> HttpResponse:
    found = Program.objects.filter(owner=None).matching(request.GET).defer("definition")
    context = {"page": UncountedPage(request, found, PAGE_SIZE), "kinds": Program.Kind.choices}
    return render(request, "programs/staff.html", context)


@staff_page
@require_POST
def restore(request: HttpRequest, program_id: int) -> HttpResponse:
    writing.restore(account_of(request), program_id)
    messages.success(request, _("The program is back, for those who followed it too."))
    return redirect("staff-programs")


@staff_page
@require_POST
def release(request: HttpRequest, program_id: int) -> HttpResponse:
    writing.release(account_of(request), program_id)
    messages.success(request, _("The next import that has this program will replace it."))
    return redirect("staff-programs")
