"""Progress, browsing and declaring."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from courses.planning.programs import doubts, outline, overview
from courses.planning.programs.actions import declaring, writing
from courses.planning.programs.format import files
from courses.planning.programs.models import Declaration, Program
from courses.records.views.record import own_page
from recommender.errors import Unknown

PAGE_SIZE = 50


@require_safe
@own_page
def progress(request: HttpRequest) -> HttpResponse:
    audit = overview.of(account_of(request).person_id)
    return render(request, "programs/degree.html", {"audit": audit, "ticking": True})


@require_safe
@never_cache
def browse(request: HttpRequest) -> HttpResponse:
    found = Program.objects.visible_to(request.user).matching(request.GET).defer("definition")
    theirs = Declaration.objects.filter(person=_person_id(request), program=OuterRef("pk"))
    page = UncountedPage(request, found.annotate(declared=Exists(theirs)), PAGE_SIZE)
    return render(request, "programs/browse.html", {"page": page, "kinds": Program.Kind.choices})


@require_safe
@never_cache
def program(request: HttpRequest, program_id: int) -> HttpResponse:
    found = Program.objects.visible_to(request.user).one(program_id)
    may_edit = writing.may_edit(request.user, found)
    context = {
        "program": found,
        "audit": overview.trying(_person_id(request), found),
        "ticking": found.declarations.filter(person=_person_id(request)).exists(),
        "may_edit": may_edit,
        "doubts": doubts.about([found.read()]) if may_edit else [],
    }
    return render(request, "programs/program.html", context)


@require_safe
@never_cache
def options(request: HttpRequest, program_id: int, place: int) -> HttpResponse:
    """Every course that would help with one requirement."""
    found = Program.objects.visible_to(request.user).one(program_id)
    if place >= len(leaves := outline.of(found).leaves):
        raise Unknown(_("That requirement has changed. Open the program again."))
    fillers = overview.trying(_person_id(request), found).fillers
    courses = next((its for part, its in fillers.items() if part.place == place), {})
    page = Paginator([*courses.values()], PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"program": found, "part": leaves[place], "page": page}
    return render(request, "programs/options.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, program_id: int) -> HttpResponse:
    found = Program.objects.visible_to(request.user).one(program_id)
    headers = {"Content-Disposition": content_disposition_header(True, f"{found.key}.yaml")}
    return HttpResponse(files.write_one(found.read()), "application/yaml", headers=headers)


@require_POST
@own_page
def declare(request: HttpRequest, program_id: int) -> HttpResponse:
    found = declaring.declare(account_of(request), program_id)
    messages.success(request, _("You now follow %s. This tells the registrar nothing.") % found)
    return redirect("degree")


@require_POST
@own_page
def drop(request: HttpRequest, program_id: int) -> HttpResponse:
    found = declaring.drop(account_of(request), program_id)
    messages.success(request, _("You no longer follow %s.") % found)
    return redirect("degree")


@require_POST
@own_page
def tick(request: HttpRequest, program_id: int) -> HttpResponse:
    mark, met = request.POST.get("mark", ""), request.POST.get("met") == "yes"
    declaring.tick(account_of(request), program_id, mark, met)
    return redirect(f"{go_back(request, reverse('degree')).url}#hand-{program_id}-{mark}")


def _person_id(request: HttpRequest) -> int | None:
    return getattr(request.user, "person_id", None)
