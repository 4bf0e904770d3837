from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.moderation.forms import ReportForm
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from commons.site.permissions import staff_page
from courses.catalogue.models import Course
from courses.reviews import reportable
from courses.reviews.actions import answering, moderating

PAGE_SIZE = 20


@login_required
def report(
    request: HttpRequest, code: str, review_id: int, answer_id: int | None = None
) -> HttpResponse:
    course = Course.objects.find(code)
    content = reportable.find(course, review_id, answer_id)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        shown = {"title": content.title, "text": content.text, "anonymous": content.anonymous}
        return render(request, "reviews/report.html", {"course": course, "form": form, **shown})
    moderating.report(account_of(request), content, **form.cleaned_data)
    messages.success(request, _("Thank you. Staff will look at it."))
    return redirect(content.url)


@require_POST
@login_required
def delete_answer(request: HttpRequest, code: str, review_id: int, answer_id: int) -> HttpResponse:
    content = reportable.find(Course.objects.find(code), review_id, answer_id)
    answering.delete_answer(account_of(request), content.id)
    messages.success(request, _("The answer is deleted."))
    return go_back(request, content.url)


@staff_page
@require_safe
def removals(request: HttpRequest) -> HttpResponse:
    found = moderating.removals_for(account_of(request))
    barring = "barred" in request.GET
    page = UncountedPage(request, found.filter(bars=True) if barring else found, PAGE_SIZE)
    return render(request, "reviews/removals.html", {"page": page, "barring": barring})


@staff_page
@require_POST
def set_bar(request: HttpRequest, removal_id: int, bars: bool) -> HttpResponse:
    moderating.set_bar(account_of(request), removal_id, bars)
    barred, lifted = _("The author is barred from reviewing."), _("This bar is lifted.")
    messages.success(request, barred if bars else lifted)
    return go_back(request, reverse("removed-reviews"))
