from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from commons.accounts import actions, people
from commons.accounts.forms import ProfileForm
from commons.accounts.models import account_of
from commons.accounts.profiles import PROFILE_SECTIONS
from commons.content.countries import country_name
from commons.content.languages import language_name
from commons.site.sections import is_on, section_of
from recommender.models import Viewer


@require_safe
def profile(request: HttpRequest, person_id: int) -> HttpResponse:
    viewer = Viewer.of(request.user)
    person = people.find_person(viewer, person_id)
    relation = viewer.person_id and people.relations(viewer.person_id, [person_id])[person_id]
    about = {"person": person, "is_own": relation == people.Relation.SELF}
    if relation == people.Relation.BLOCKED:
        return render(request, "accounts/profile.html", about | {"relation": relation})
    shown = people.shown_attributes(person)
    context = {
        "relation": relation,
        "country": country_name(shown["country"]),
        "languages": [language_name(code) for code in shown["languages"]],
        "age_band": shown["age_band"].replace("-", "–"),
        "has_offers": about["is_own"] and people.offered_to(account_of(request)).exists(),
        "sections": [
            render_to_string(section.template, about | section.context(request, person), request)
            for section in PROFILE_SECTIONS
            if is_on(request, section_of(section.context))
        ],
    }
    return render(request, "accounts/profile.html", about | context)


@login_required
def edit_profile(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    shown = people.shown_attributes(actor.person)
    initial = shown | {
        "name": actor.person.name,
        "opted_out": actor.person.opted_out,
        "languages": ", ".join(map(language_name, shown["languages"])),
    }
    form = ProfileForm(request.POST or None, initial=initial)
    if not form.is_valid():
        return render(request, "accounts/edit_profile.html", {"form": form})
    actions.edit_profile(actor, **form.cleaned_data)
    messages.success(request, _("Your profile is saved."))
    return redirect("edit-profile")
