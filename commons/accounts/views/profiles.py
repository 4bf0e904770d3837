from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from commons.accounts import actions
from commons.accounts.forms import ProfileForm
from commons.accounts.models import account_of
from commons.accounts.profiles import PROFILE_SECTIONS
from recommender.models import SITE_REALM, Person


@require_safe
def profile(request: HttpRequest, person_id: int) -> HttpResponse:
    people = Person.objects.filter(realm=SITE_REALM).select_related("account")
    person = get_object_or_404(people, pk=person_id)
    is_own = request.user.is_authenticated and request.user.person_id == person.pk
    about = {"person": person, "is_own": is_own}
    sections = [
        render_to_string(section.template, about | section.context(request, person), request)
        for section in PROFILE_SECTIONS
    ]
    return render(request, "accounts/profile.html", about | {"sections": sections})


@login_required
def edit_profile(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    form = ProfileForm(request.POST or None, initial={"name": actor.person.name})
    if not form.is_valid():
        return render(request, "accounts/edit_profile.html", {"form": form})
    actions.rename(actor, form.cleaned_data["name"])
    messages.success(request, _("Your profile is saved."))
    return redirect("edit-profile")
