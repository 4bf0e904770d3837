from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.permissions import staff_page
from courses.catalogue import corrections
from courses.catalogue.identity import actions, suspects
from courses.catalogue.models import Course, Term
from courses.catalogue.prerequisites import to_text
from courses.catalogue.rule_tree import tree_of
from recommender.errors import Refused, Unknown

PER_PAGE = 20


@staff_page
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"code": request.GET.get("code", "").strip()}
    if context["code"]:
        try:
            return redirect("manage-course", Course.objects.find(context["code"]).slug)
        except Unknown as unknown:
            context["refusal"] = unknown
    context["rules"] = request.GET.get("show") == "rules"
    listed: Any = corrections.unread_rules() if context["rules"] else suspects()
    context["page"] = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "catalogue/overview.html", context)


@staff_page
@require_safe
def manage(request: HttpRequest, code: str) -> HttpResponse:
    course = Course.objects.find(code)
    return _manage(
        request, course, to_text(course.prerequisites), {"tree": tree_of(course.prerequisites)}
    )


@staff_page
@require_POST
def rule(request: HttpRequest, code: str) -> HttpResponse:
    """Saves the text, or else shows how it would be read. A text that is refused is not lost."""
    course, text = Course.objects.find(code), request.POST.get("text", "")
    try:
        if "save" in request.POST:
            actions.correct_rule(account_of(request), course, text)
            messages.success(request, _("The rule is saved. No import will change it."))
            return redirect("manage-course", course.slug)
        reading: dict[str, Any] = {"tree": tree_of(actions.read_rule(text))}
    except Refused as refusal:
        reading = {"refusal": refusal}
    if "HX-Request" in request.headers:
        return render(request, "catalogue/manage.html#reading", reading)
    return _manage(request, course, text, reading)


@staff_page
@require_POST
def reset_rule(request: HttpRequest, code: str) -> HttpResponse:
    course = actions.reset_rule(account_of(request), Course.objects.find(code))
    messages.success(request, _("The rule follows the catalogue again."))
    return redirect("manage-course", course.slug)


@staff_page
@require_POST
def dismiss(request: HttpRequest, code: str) -> HttpResponse:
    course = Course.objects.find(code)
    actions.dismiss(account_of(request), course)
    messages.success(request, _("%s stays as it is.") % course)
    return redirect("staff-courses")


@staff_page
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, code: str, name: str) -> HttpResponse:
    """Shows what a merge, a detachment or a split would do, and on POST does it."""
    course, confirmed = Course.objects.find(code), request.method == "POST"
    field = corrections.CHANGES[name][0]
    value = (request.POST if confirmed else request.GET).get(field, "").strip()
    context = {"course": course, "name": name, "field": field, "value": value}
    try:
        effect = corrections.change(account_of(request), course, name, value, dry_run=not confirmed)
    except Refused as refusal:
        return render(request, "catalogue/change.html", context | {"refusal": refusal}, status=400)
    if confirmed:
        messages.success(request, _("The catalogue is corrected. No import will undo it."))
        return redirect("manage-course", effect.course.slug)
    return render(request, "catalogue/change.html", context | {"effect": effect})


def _manage(
    request: HttpRequest, course: Course, text: str, reading: dict[str, Any]
) -> HttpResponse:
    context = {
        "course": course,
        "text": text,
        "max_rule": actions.MAX_RULE,
        "corrected": "prerequisites" in course.edited,
        "runs": corrections.runs_of(course),
        "terms": Term.objects.exclude(rank=0).reverse(),
    }
    return render(request, "catalogue/manage.html", context | reading)
