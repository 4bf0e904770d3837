from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import User, account_of
from courses.catalogue.models import Course
from courses.reviews import eligibility, on_course
from courses.reviews.actions import writing
from courses.reviews.forms import SCALES, RatingForm, ReviewForm
from courses.reviews.models import FEW, Review
from courses.reviews.reading import Reader
from recommender.errors import Forbidden, Refused


@never_cache
@login_required
def own_review(request: HttpRequest, code: str) -> HttpResponse:
    actor, course = account_of(request), Course.objects.find(code)
    context: dict[str, Any] = {"reviews": on_course.controls(course, None), "course": course}
    try:
        review = writing.draft(actor, course)
    except Forbidden as refusal:
        context["obstacle"] = refusal
    else:
        context |= {"given": review, "instructors": eligibility.instructors_of(course), **SCALES}
        context |= {"chosen": review.instructor_id, "few": FEW}
    if request.method == "POST":
        form = ReviewForm(request.POST)
        if not (error := _save(actor, course, form)):
            messages.success(request, _("Your review is saved. It does not show who wrote it."))
            return redirect(f"{course.get_absolute_url()}#reviews")
        given = form.cleaned_data
        context |= {"error": error, "given": given, "chosen": given.get("instructor")}
    context["own"] = Reader(course, actor.person_id).own()
    return render(request, "reviews/write.html", context, status=400 if "error" in context else 200)


@require_POST
@login_required
def delete(request: HttpRequest, code: str) -> HttpResponse:
    course = Course.objects.find(code)
    writing.delete(account_of(request), course)
    messages.success(request, _("Your review is deleted."))
    return redirect(f"{course.get_absolute_url()}#reviews")


@never_cache
@require_safe
@login_required
def rate_courses(request: HttpRequest) -> HttpResponse:
    person_id = account_of(request).person_id
    own = Review.objects.counted().filter(person=person_id).select_related("course")
    reviews, taught = {review.course_id: review for review in own}, eligibility.taught_by(person_id)
    rows: dict[int, dict[str, Any]] = {}
    for taken in eligibility.attempts(person_id).select_related("course", "term"):
        if taken.course and taken.course.pk not in taught:
            rows.setdefault(taken.course.pk, {"course": taken.course, "term": taken.term})
    # A review outlasts its course's place in the record, and must stay within reach.
    for course_id, review in reviews.items():
        rows.setdefault(course_id, {"course": review.course})["review"] = review
    context = {"rows": rows.values(), "barred": eligibility.is_barred(person_id), **SCALES}
    return render(request, "reviews/rate.html", context)


@require_POST
@login_required
def rate(request: HttpRequest, code: str) -> HttpResponse:
    """One row of the screen above. It leaves the comment and the instructor as they are."""
    course = Course.objects.find(code)
    error = _save(account_of(request), course, RatingForm(request.POST))
    if request.headers.get("HX-Request"):
        return render(request, "reviews/rate.html#status", {"error": error, "saved": not error})
    if error:
        raise Refused(error)
    return redirect(f"{reverse('rate-courses')}#{course.slug}")


def _save(actor: User, course: Course, form: RatingForm) -> str:
    """Returns what is wrong with what was typed, if anything."""
    if not form.is_valid():
        return form.first_error()
    try:
        writing.write(actor, course, form.cleaned_data)
    except Forbidden:
        raise
    except Refused as refusal:
        return str(refusal)
    return ""
