"""Where staff set a term's dates for everyone."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from commons.accounts.models import account_of
from commons.site.permissions import staff_page
from courses.planning.schedule.actions import dates
from courses.planning.schedule.dating import Dates, parts_in
from courses.planning.schedule.forms import DatesForm
from courses.planning.schedule.lists import find_term, timetabled
from courses.planning.schedule.models import Schedule
from courses.planning.schedule.views.own import go_to


@staff_page
def terms(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    if not (term := find_term(actor.person_id, request.GET.get("term", ""))):
        return render(request, "schedule/terms.html")
    known = Dates.of(Schedule(term=term))
    holidays = sorted(map(str, known.holidays[""]))
    form = DatesForm(request.POST or None, parts_in(term), known.official, holidays)
    if form.saved_by(partial(dates.set_for_everyone, actor, term)):
        messages.success(request, _("The dates are saved."))
        return go_to("staff-terms", term)
    context = {"term": term, "terms": timetabled(), "form": form}
    return render(request, "schedule/terms.html", context, status=400 if form.errors else 200)
