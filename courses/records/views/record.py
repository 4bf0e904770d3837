from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from courses.catalogue import terms
from courses.catalogue.models import Term
from courses.records import studies
from courses.records.actions import attempts, choices
from courses.records.entries import Entry, latest_rank
from courses.records.forms import GRADE_CHOICES, EntryForm, StudiesForm
from courses.records.models import Student, Taken
from courses.records.overview import overview
from recommender.errors import Refused

# The session's key for what was just removed, until the record's page has offered to undo that.
UNDO = "record_undo"
RECENT_YEARS = 6


def own_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return never_cache(login_required(view))


@require_safe
@own_page
def record(request: HttpRequest) -> HttpResponse:
    person = account_of(request).person
    context = {
        "record": overview(person.pk),
        "student": Student.of(person.pk),
        "studies": studies.of(person),
        "undo": request.session.pop(UNDO, None),
        "grades": GRADE_CHOICES,
        "term_names": _term_names(),
        "term": request.GET.get("term", ""),
    }
    return render(request, "records/record.html", context)


@own_page
def add(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    blank = Entry(request.GET.get("code", ""), source=request.GET.get("source", Entry().source))
    return _entry_page(request, blank, lambda entry: attempts.add(actor, entry))


@own_page
def edit(request: HttpRequest, taken_id: int) -> HttpResponse:
    actor = account_of(request)
    taken = attempts.find(actor, taken_id)
    return _entry_page(
        request, Entry.of(taken), lambda entry: attempts.edit(actor, taken_id, entry), taken
    )


@require_POST
@own_page
def remove(request: HttpRequest, taken_id: int) -> HttpResponse:
    # The second of two clicks finds nothing left to remove.
    if request.session.get(UNDO, {}).get("id") != taken_id:
        taken = attempts.remove(account_of(request), taken_id)
        entry = Entry.of(taken)._asdict()
        request.session[UNDO] = {"id": taken_id, "imported": taken.imported, "entry": entry}
    return redirect("record")


@require_POST
@own_page
def restore(request: HttpRequest, taken_id: int) -> HttpResponse:
    taken = attempts.restore(account_of(request), taken_id)
    messages.success(request, _("%s is back in your record.") % taken.listing)
    return redirect("record")


@own_page
def edit_studies(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    form = StudiesForm(request.POST or None, initial=studies.of(actor.person))
    if form.is_valid():
        choices.set_studies(actor, **form.cleaned_data)
        return redirect("record")
    known = {name: studies.known(name) for name in studies.NAMES}
    return render(request, "records/studies.html", {"form": form, "known": known})


@require_POST
@own_page
def share(request: HttpRequest) -> HttpResponse:
    named = request.POST.keys() & {"pools_grades", "withdrawn"}
    choices.set_sharing(account_of(request), **{n: request.POST[n] == "yes" for n in named})
    messages.success(request, _("Your choice is saved."))
    return redirect("record")


def _entry_page(
    request: HttpRequest, entry: Entry, save: Callable[[Entry], Taken], taken: Taken | None = None
) -> HttpResponse:
    form = EntryForm(request.POST or None, entry)
    if form.is_valid():
        try:
            return _saved(request, save(form.entry()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context: dict[str, Any] = {"form": form, "taken": taken, "term_names": _term_names()}
    return render(request, "records/entry.html", context, status=400 if form.errors else 200)


def _saved(request: HttpRequest, taken: Taken) -> HttpResponse:
    messages.success(request, _("%s is in your record.") % (taken.listing or taken.title))
    if "back" in request.GET and taken.course:
        return redirect(taken.course)
    # The next course is most likely of the same term.
    query = {"term": taken.term.name} if "again" in request.POST and taken.term else None
    return redirect(reverse("record", query=query))


def _term_names() -> list[str]:
    """The site's terms and the usual ones of recent years, the newest first."""
    latest = latest_rank()
    years = range(latest // 100 - RECENT_YEARS, latest // 100 + 1)
    usual = [terms.named(season, year) for year in years for season in terms.SEASONS]
    known = Term.objects.filter(rank__range=(1, latest)).values_list("rank", "name")
    ranked = {*known, *((each.rank, each.name) for each in usual if each.rank <= latest)}
    return [name for _rank, name in sorted(ranked, reverse=True)]
