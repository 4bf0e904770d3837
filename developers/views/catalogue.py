"""The tabs of one catalogue."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from developers.actions.catalogues import managed, managed_while_open
from developers.forms import KeyForm, SettingsForm
from recommender.builds.actions import rebuild_now
from recommender.errors import Refused
from recommender.importing.quotas import signals_in
from recommender.models import Catalogue, Part, Person, domain_of
from recommender.tenants import keys as catalogue_keys
from recommender.tenants.removal import remove
from recommender.tenants.settings import configure
from recommender.views.builds import history_of
from recommender.views.charts import Figure, chart
from recommender.views.imports import Desk

TABS = {
    "": _("Overview"),
    "keys/": _("Keys"),
    "files/": _("Files"),
    "try/": _("Try it"),
    "settings/": _("Settings"),
}
USAGE_DAYS = 14
SHOWN_BUILDS = 3


def frame(request: HttpRequest, catalogue: Catalogue, tab: str) -> dict[str, Any]:
    """What developers/catalogue.html needs."""
    home = reverse("own-catalogue", args=[catalogue.key])
    return {
        "catalogue": catalogue,
        "links": [(label, home + path) for path, label in TABS.items()],
        "current": home + tab,
        "api": request.build_absolute_uri(f"/api/v1/catalogues/{catalogue.key}/"),
    }


def desk(request: HttpRequest, key: str) -> Desk:
    find = managed_while_open if request.method == "POST" else managed
    catalogue, manager = find(account_of(request), key)
    context = frame(request, catalogue, "files/")
    context["trial"] = reverse("try-own-catalogue", args=[catalogue.key])
    return Desk(manager, context["current"], "developers/files.html", context)


@never_cache
@login_required
@require_safe
def overview(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, _manager = managed(account_of(request), key)
    context = frame(request, catalogue, "") | _builds(catalogue)
    if "HX-Request" in request.headers:
        return render(request, "developers/overview.html#builds", context)
    since = timezone.now().date() - timedelta(days=USAGE_DAYS)
    usage = list(catalogue.usage.filter(day__gt=since).order_by("-day"))
    days = [Figure(date_format(u.day, "j M"), u.reads + u.writes + u.refused) for u in usage]
    context |= {
        "has_key": catalogue.keys.exists(),
        "items": catalogue.items.count(),
        "people": Person.objects.filter(realm=domain_of(key).realm).count(),
        "signals": signals_in(catalogue),
        "usage": {
            name: sum(getattr(day, name) for day in usage)
            for name in ("reads", "writes", "refused")
        },
        "chart": days and chart(days)._replace(digits=0),
    }
    return render(request, "developers/overview.html", context)


def _builds(catalogue: Catalogue) -> dict[str, Any]:
    history = history_of(catalogue, SHOWN_BUILDS)
    made = [part for _build, parts in history for _label, part in parts]
    return {
        "history": history,
        "in_use": {p.name: p for p in made[::-1] if p.state == Part.State.PUBLISHED}.values(),
        "busy": any(part.state in Part.UNFINISHED for part in made),
    }


@login_required
@require_POST
def rebuild(request: HttpRequest, key: str) -> HttpResponse:
    rebuild_now(managed_while_open(account_of(request), key)[1], key)
    return redirect("own-catalogue", key)


@never_cache
@login_required
def keys(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, _manager = managed(account_of(request), key)
    form, issued = KeyForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        manager, given = managed_while_open(account_of(request), key)[1], form.cleaned_data
        # No redirect, which would have to carry the key in a cookie, a session or a URL.
        issued = catalogue_keys.issue_key(
            manager, key, given["name"], can_write=given["access"] == "write"
        )
        form = KeyForm()
    context = {"form": form, "issued": issued, "keys": catalogue.keys.all()}
    return render(request, "developers/keys.html", frame(request, catalogue, "keys/") | context)


@login_required
@require_POST
def revoke(request: HttpRequest, key: str, prefix: str) -> HttpResponse:
    catalogue_keys.revoke_key(managed(account_of(request), key)[1], key, prefix)
    messages.success(request, _("The key is revoked."))
    return redirect("own-catalogue-keys", key)


@never_cache
@login_required
def settings(request: HttpRequest, key: str) -> HttpResponse:
    catalogue, manager = managed(account_of(request), key)
    form = SettingsForm.of(catalogue, request.POST if request.method == "POST" else None)
    if form.is_valid():
        given = {name: form.cleaned_data[name] for name in ("title", "scale", "kinds")}
        try:
            configure(manager, key, **given)
            messages.success(request, _("The settings are saved."))
            return redirect(request.path)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = frame(request, catalogue, "settings/") | {"form": form}
    return render(request, "developers/settings.html", context)


@login_required
@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    _catalogue, manager = managed(account_of(request), key)
    if request.POST.get("name", "").strip() != key:
        raise Refused(_("Type “%s” to delete the catalogue.") % key)
    remove(manager, key)
    messages.success(request, _("“%s” is deleted.") % key)
    return redirect("developers")
