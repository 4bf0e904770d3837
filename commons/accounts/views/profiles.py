from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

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
