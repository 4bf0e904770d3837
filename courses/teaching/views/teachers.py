"""“My courses”, and the pages on which a teacher looks after one."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from courses.catalogue.models import Course
from courses.reviews.models import MAX_TEXT as MAX_ANSWER
from courses.teaching import comparison, evaluations, queues, rights
from courses.teaching.actions import answering, editing
from courses.teaching.models import MAX_NOTE, Claim
from recommender.errors import Refused
from recommender.models import Viewer

PAGE_SIZE = 20


@login_required
@require_safe
def my_courses(request: HttpRequest) -> HttpResponse:
    me = account_of(request).person_id
    context = {
        "claims": Claim.objects.filter(person=me).select_related("instructor").order_by("pk"),
        "teaches": rights.is_teacher(Viewer(me)),
        "courses": queues.own_courses(me),
        "reports": UncountedPage(request, queues.reports(Viewer(me)), PAGE_SIZE),
        "most": MAX_NOTE,
    }
    return render(request, "teaching/my_courses.html", context)


@login_required
@require_safe
def overview(request: HttpRequest, code: str) -> HttpResponse:
    course, viewer = Course.objects.find(code), Viewer.of(request.user)
    rights.require_teacher(viewer, course)
    reviews = queues.unanswered([course.pk]).values("id", "overall", "comment")
    context = evaluations.context(course) | {
        "course": course,
        "standings": comparison.standings(course),
        "answers_as": rights.instructor_of(viewer, course),
        "page": UncountedPage(request, reviews, PAGE_SIZE),
        "most": MAX_ANSWER,
    }
    return render(request, "teaching/overview.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, code: str) -> HttpResponse:
    """Saves only what was changed, so that an old form undoes no import and no colleague."""
    course = Course.objects.find(code)
    rights.require_teacher(Viewer.of(request.user), course)
    context: dict[str, Any] = {"course": course, "most": editing.MAX_TEXT}
    typed = {}
    for name, stored in (("description", course.text), ("notes", course.notes)):
        shown = context[f"{name}_shown"] = request.POST.get(f"{name}_shown", stored)
        context[name] = request.POST.get(name, shown)
        if context[name] != shown:
            typed[name] = context[name]
    if request.method != "POST":
        return render(request, "teaching/edit.html", context)
    try:
        editing.edit(account_of(request), course, **typed)
    except Refused as refusal:
        return render(request, "teaching/edit.html", context | {"refusal": refusal}, status=400)
    messages.success(request, _("Saved. Students see it now."))
    return redirect("edit-course", course.slug)


@login_required
@require_POST
def restore(request: HttpRequest, code: str) -> HttpResponse:
    course = editing.restore_description(account_of(request), Course.objects.find(code))
    messages.success(request, _("The description is the catalogue’s again."))
    return redirect("edit-course", course.slug)


@login_required
@require_POST
def answer(request: HttpRequest, code: str, review_id: int) -> HttpResponse:
    course = Course.objects.find(code)
    answering.answer(account_of(request), course, review_id, request.POST.get("text", ""))
    messages.success(request, _("Your answer is saved."))
    return go_back(request, course.get_absolute_url())
