from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from commons.content.pictures import picture_response
from commons.site import actions
from commons.site.forms import SettingsForm
from commons.site.models import SiteSettings
from commons.site.permissions import staff_page


@staff_page
def edit_settings(request: HttpRequest) -> HttpResponse:
    initial = model_to_dict(SiteSettings.of(request), exclude=["logo"])
    form = SettingsForm(request.POST or None, request.FILES or None, initial=initial)
    if not form.is_valid():
        return render(request, "site/settings.html", {"form": form})
    actions.change_settings(request.user, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    return redirect("site-settings")


@login_not_required
@require_safe
def logo(request: HttpRequest, name: str) -> HttpResponse:
    if name != SiteSettings.of(request).logo:
        raise Http404
    return picture_response(name, public=True)
