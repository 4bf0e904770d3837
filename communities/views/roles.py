"""The managers' pages about people: the team, the bans, and one person."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.paging import UncountedPage
from communities import rosters
from communities.actions import roles
from communities.forms import RoleForm, UsernameForm, cleaned
from communities.models import Membership
from communities.permissions import require_manager, standing_of
from communities.views.lookup import find, header
from recommender.models import Person

PAGE_SIZE = 50


@require_safe
@login_required
def people(request: HttpRequest, slug: str) -> HttpResponse:
    actor, community = account_of(request), find(request, slug)
    team = rosters.whole_team(actor, community)
    form = UsernameForm(request.GET if "username" in request.GET else None)
    if form.is_valid():
        named = Person.objects.filter(account__username__iexact=form.cleaned_data["username"])
        if found := named.first():
            return redirect("manage-person", community.slug, found.pk)
        form.add_error("username", _("Nobody has that username."))
    bans = UncountedPage(request, rosters.bans(actor, community), PAGE_SIZE)
    context = {"team": team, "page": bans, "form": form}
    return render(request, "communities/people.html", header(request, slug) | context)


@require_safe
@login_required
def person(request: HttpRequest, slug: str, person_id: int) -> HttpResponse:
    """Works for anyone on the site, and looks the same for a hidden member as for a stranger."""
    community = find(request, slug)
    require_manager(account_of(request), community)
    subject = rosters.find_person(person_id)
    context = {
        "person": subject,
        "standing": standing_of(subject.pk, community),
        "roles": Membership.Role.choices,
    }
    return render(request, "communities/person.html", header(request, slug) | context)


@require_POST
@login_required
def set_role(request: HttpRequest, slug: str, person_id: int) -> HttpResponse:
    actor, community = account_of(request), find(request, slug)
    subject, role = rosters.find_person(person_id), cleaned(RoleForm(request.POST))["role"]
    membership = roles.set_role(actor, community, subject, role)
    names = {"name": subject, "role": membership.get_role_display()}
    messages.success(request, _("The role of %(name)s is now: %(role)s.") % names)
    return redirect("members" if subject == actor.person else "manage-people", community.slug)


@require_POST
@login_required
def act(request: HttpRequest, slug: str, person_id: int, verb: str) -> HttpResponse:
    action, outcome = {
        "remove": (roles.remove, _("%(name)s is not a member now.")),
        "ban": (roles.ban, _("%(name)s is banned.")),
        "unban": (roles.unban, _("%(name)s may join again.")),
    }[verb]
    community, subject = find(request, slug), rosters.find_person(person_id)
    action(account_of(request), community, subject)
    messages.success(request, outcome % {"name": subject})
    return redirect("manage-people", community.slug)
