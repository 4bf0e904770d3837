"""The button that other pages show beside a course."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from courses.catalogue.models import Course
from courses.planning.schedule.actions import shopping


@require_POST
@login_required
def shop(request: HttpRequest, code: str) -> HttpResponse:
    course, given = Course.objects.find(code), request.POST
    shopping.shop(account_of(request), course, given.get("term", ""), given.get("via", ""))
    if "HX-Request" in request.headers:
        card = {"key": course.key, "shopped": True}
        return render(request, "schedule/shop_button.html", {"card": card, "just_added": True})
    messages.success(request, _("%s is on your shopping list.") % course.key)
    return go_back(request, course.get_absolute_url())
