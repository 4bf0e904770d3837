"""Writing a program, with forms or as YAML. Staff use the same pages for the campus's."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from commons.accounts.models import account_of
from commons.site.permissions import require_staff
from courses.planning.programs import doubts, forms, outline
from courses.planning.programs.actions import writing
from courses.planning.programs.format import files
from courses.planning.programs.models import Program
from courses.planning.programs.progress import audit
from courses.records.views.record import own_page
from recommender.errors import Refused, Unknown


@own_page
def new(request: HttpRequest, official: bool = False) -> HttpResponse:
    if official:
        require_staff(request.user)
    form = forms.NewForm(request.POST or None)
    if form.is_valid():
        try:
            program = writing.create(
                account_of(request), files.checked(form.cleaned_data), official
            )
            return redirect("edit-program", program.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return _form_page(request, "new", form, official=official)


@require_POST
@own_page
def copy(request: HttpRequest, program_id: int) -> HttpResponse:
    return redirect("edit-program", writing.copy(account_of(request), program_id).pk)


@own_page
def edit(request: HttpRequest, program_id: int) -> HttpResponse:
    program = writing.editable(account_of(request), program_id)
    definition = program.read()
    form = forms.DetailsForm(request.POST or None, initial=definition.plain())
    if form.is_valid():
        try:
            writing.set_details(account_of(request), program_id, form.details())
            messages.success(request, _("The program is saved."))
            return redirect("edit-program", program_id)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    parts = zip(definition.requirements, outline.of(program).root.parts, strict=True)
    rows = [(given, part, bool(forms.as_form(given))) for given, part in parts]
    kinds = {kind: label for kind, (label, _fields) in forms.KINDS.items()}
    notes = doubts.about([definition])
    return _form_page(request, "edit", form, program=program, rows=rows, kinds=kinds, doubts=notes)


@own_page
def requirement(request: HttpRequest, program_id: int) -> HttpResponse:
    """`?kind=` adds one, and `?mark=` changes one."""
    program = writing.editable(account_of(request), program_id)
    kind, mark = request.GET.get("kind", "all"), request.GET.get("mark", "")
    initial: dict[str, Any] = {"name": _("Total credits")} if kind == "total_credits" else {}
    if mark:
        given = next((each for each in program.read().requirements if each.mark == mark), None)
        # The second of two clicks finds it changed already.
        if not (shown := given and forms.as_form(given)):
            return redirect("edit-program", program_id)
        kind, initial = shown
    if kind not in forms.KINDS:
        raise Unknown(_("There is no such kind of requirement."))
    form = forms.RequirementForm(request.POST or None, kind, initial)
    if form.is_valid():
        try:
            writing.put_requirement(account_of(request), program_id, form.requirement(), mark)
            return redirect("edit-program", program_id)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return _form_page(request, "requirement", form, program=program, heading=forms.KINDS[kind][0])


@require_POST
@own_page
def remove_requirement(request: HttpRequest, program_id: int) -> HttpResponse:
    writing.put_requirement(account_of(request), program_id, None, request.POST.get("mark", ""))
    return redirect("edit-program", program_id)


@own_page
def source(request: HttpRequest, program_id: int) -> HttpResponse:
    """Without `save`, a POST only checks the text and shows what it means."""
    program = writing.editable(account_of(request), program_id)
    text = request.POST.get("text", files.write_one(program.read()))
    version = request.POST.get("version", program.version)
    context: dict[str, Any] = {"program": program, "text": text, "version": version}
    try:
        definition = files.read_one(text)
        if "save" in request.POST:
            writing.rewrite(account_of(request), program_id, definition, version)
            messages.success(request, _("The program is saved."))
            return redirect(program)
        draft = Program()
        draft.write(definition)
        context |= {"audit": audit([draft], []), "doubts": doubts.about([definition])}
    except Refused as refusal:
        context["error"] = str(refusal)
    if "HX-Request" in request.headers:
        return render(request, "programs/preview.html", context)
    return render(
        request, "programs/source.html", context, status=400 if "error" in context else 200
    )


@require_POST
@own_page
def remove(request: HttpRequest, program_id: int) -> HttpResponse:
    program = writing.remove(account_of(request), program_id)
    messages.success(request, _("%s is removed.") % program)
    return redirect("programs" if program.owner_id else "staff-programs")


def _form_page(request: HttpRequest, name: str, form: Any, **context: Any) -> HttpResponse:
    status = 400 if form.errors else 200
    return render(request, f"programs/{name}.html", {"form": form, **context}, status=status)
