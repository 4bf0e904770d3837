"""Creating, editing and archiving a community, and serving its picture."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.content.pictures import picture_response
from communities.actions import details
from communities.forms import CommunityForm
from communities.permissions import require_owner
from communities.views import look_alikes
from communities.views.lookup import find, header
from recommender.models import Item


@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = CommunityForm(request.POST or None, request.FILES or None)
    similar = look_alikes.context(request)
    if not form.is_valid() or similar["twin_unseen"]:
        return render(request, "communities/new.html", {"form": form, **similar})
    with transaction.atomic():
        community = details.create(account_of(request), **form.details())
        details.set_picture(account_of(request), community, form.cleaned_data["picture"])
    messages.success(request, _("Your community is ready. Share its address to gather members."))
    return redirect(community)


@login_required
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    require_owner(account_of(request), community)
    form = CommunityForm(request.POST or None, request.FILES or None, community=community)
    if not form.is_valid():
        return render(request, "communities/edit.html", header(request, slug) | {"form": form})
    with transaction.atomic():
        details.edit(account_of(request), community, **form.details())
        if form.cleaned_data["picture"] or form.cleaned_data.get("remove_picture"):
            details.set_picture(account_of(request), community, form.cleaned_data["picture"])
    messages.success(request, _("Your changes are saved."))
    return redirect(community)


@require_POST
@login_required
def set_archived(request: HttpRequest, slug: str, archived: bool) -> HttpResponse:
    return redirect(details.set_archived(account_of(request), find(request, slug), archived))


@require_safe
def picture(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    community = find(request, slug)
    if name != community.picture:
        raise Http404
    return picture_response(name, public=community.visibility != Item.Visibility.PRIVATE)
