"""Instructors' public pages, from which their records are also claimed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.paging import UncountedPage
from courses.catalogue import charts
from courses.teaching import instructors
from courses.teaching.actions import claiming
from courses.teaching.models import MAX_NOTE
from recommender.models import Viewer

PAGE_SIZE = 60


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "")
    page = UncountedPage(request, instructors.search(search), PAGE_SIZE)
    subjects = instructors.subjects_of([each.pk for each in page])
    rows = [(each, subjects[each.pk]) for each in page]
    context = {"page": page, "rows": rows, "search": search, "most": instructors.MAX_SEARCH}
    return render(request, "teaching/instructors.html", context)


@require_safe
def instructor(request: HttpRequest, instructor_id: int) -> HttpResponse:
    found = instructors.find(instructor_id)
    profile = instructors.profile(found)
    me = Viewer.of(request.user).person_id
    context = profile._asdict() | {
        "charts": [
            (each.course, each.grades, charts.bars(each.grades.counts))
            for each in profile.courses
            if each.grades
        ],
        "claim": found.claims.filter(person=me).first() if me else None,
        "most": MAX_NOTE,
    }
    return render(request, "teaching/instructor.html", context)


@login_required
@require_POST
def claim(request: HttpRequest, instructor_id: int) -> HttpResponse:
    found = instructors.find(instructor_id)
    if not claiming.claim(account_of(request), found, request.POST.get("note", "")).approved:
        messages.success(request, _("Staff will check your claim, and you will be notified."))
    return redirect("my-courses")


@login_required
@require_POST
def give_up(request: HttpRequest, instructor_id: int) -> HttpResponse:
    claiming.give_up(account_of(request), instructors.find(instructor_id))
    messages.success(request, _("You withdrew your claim."))
    return redirect("my-courses")
