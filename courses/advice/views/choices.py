"""Presets, dismissed courses and what friends may see."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from courses.advice import actions, presets, sharing, wishes
from courses.advice.dismissed import dismissed_by
from courses.advice.models import Sharing
from courses.records.views.record import own_page


@require_safe
@own_page
def settings(request: HttpRequest) -> HttpResponse:
    person = account_of(request).person_id
    context = {
        "sharing": Sharing.of(person),
        "presets": presets.of(person),
        "dismissed": dismissed_by(person),
    }
    return render(request, "advice/settings.html", context)


@require_POST
@own_page
def share(request: HttpRequest) -> HttpResponse:
    actions.share(account_of(request), **{name: name in request.POST for name in sharing.CHOICES})
    messages.success(request, _("Your choice is saved."))
    return redirect("advice-settings")


@require_POST
@own_page
def save_preset(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    wish = wishes.from_query(actor.person_id, request.POST.get("query", ""))
    if "name" in request.POST:
        saved = actions.save_preset(actor, request.POST["name"], wish)
        messages.success(request, _("Saved as “%s”.") % saved.name)
    else:
        saved = actions.keep_for_subject(actor, wish)
        messages.success(request, _("Advice on %s will start like this.") % saved.subject)
    return redirect(f"{reverse('advice')}?{wish.query}")


@require_POST
@own_page
def remove_preset(request: HttpRequest, preset_id: int) -> HttpResponse:
    actions.remove_preset(account_of(request), preset_id)
    return redirect("advice-settings")


@require_POST
@own_page
def dismiss(request: HttpRequest, code: str, undo: bool = False) -> HttpResponse:
    course = (actions.undismiss if undo else actions.dismiss)(account_of(request), code)
    if "HX-Request" in request.headers:
        card = {"url": course.get_absolute_url(), "key": course.key, "id": course.pk}
        return render(request, "advice/dismiss.html", {"card": card, "dismissed": not undo})
    done = _("%s may be advised again.")
    if not undo:
        done = _("%s will not be advised again. You can undo that in the advice settings.")
    messages.success(request, done % course)
    return go_back(request, reverse("advice"))
