"""The staff pages that import and export files."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from recommender.errors import Refused
from recommender.importing import uploads
from recommender.importing.kinds import COMMON_KINDS, KINDS, Kind, kinds_of
from recommender.importing.tables.limits import MB
from recommender.models import Catalogue, Upload, Viewer, domain_of

PER_PAGE = 15


def _downloads(key: str) -> list[Kind]:
    kinds = {kind.name: kind for kind in kinds_of(domain_of(key)).values()}
    return [kind for kind in kinds.values() if uploads.may_download(key, kind)]


@never_cache
@login_required
@require_safe
def imports(request: HttpRequest) -> HttpResponse:
    history = uploads.history(Viewer.of(request.user)).defer("layout", "first_rows")
    page = Paginator(history, PER_PAGE).get_page(request.GET.get("page"))
    catalogues = list(Catalogue.objects.order_by("pk"))
    own = {
        key: [kind for name, kind in kinds.items() if name not in COMMON_KINDS]
        for key, kinds in KINDS.items()
    }
    context = {
        "page": page,
        "busy": any(each.state in Upload.BUSY for each in page),
        "groups": [*own.items(), ("", COMMON_KINDS.values())],
        "catalogues": catalogues,
        "exports": [(c.key, _downloads(c.key)) for c in catalogues],
        "max_bytes": uploads.max_bytes(),
        "max_mb": f"{uploads.max_bytes() / MB:g}",
    }
    fragment = "#history" if "HX-Request" in request.headers else ""
    return render(request, f"recommender/imports.html{fragment}", context)


@login_required
@require_POST
def send(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request.user)
    uploads.require_importer(viewer)
    if "file" not in request.FILES:
        raise Refused(_("Choose a file to upload."))
    file = request.FILES.getlist("file")[0]
    return redirect("import", uploads.receive(viewer, *_chosen_kind(request.POST), file).pk)


@never_cache
@login_required
@require_safe
def download(request: HttpRequest) -> FileResponse:
    viewer = Viewer.of(request.user)
    uploads.require_importer(viewer)
    file, name = uploads.exported(viewer, *_chosen_kind(request.GET))
    return FileResponse(file, as_attachment=True, filename=name)


@never_cache
@login_required
@require_safe
def show(request: HttpRequest, upload: int) -> HttpResponse:
    found = uploads.find(Viewer.of(request.user), upload)
    context = _context(found)
    if "HX-Request" not in request.headers:
        return render(request, "recommender/import.html", context)
    # Only the outcome is swapped, so that a menu in use is left alone, unless the rest is outdated.
    if request.GET.get("form") != context["form_version"]:
        return HttpResponseClientRefresh()
    return render(request, "recommender/import_outcome.html", context)


@login_required
@require_POST
def submit(request: HttpRequest, upload: int) -> HttpResponse:
    """Previews, or imports if the form still says what the preview was made with."""
    viewer = Viewer.of(request.user)
    found = uploads.find(viewer, upload)
    columns, given = _prefixed(request.POST, "column-"), _prefixed(request.POST, "given-")
    as_previewed = (_said(columns), _said(given)) == (_said(found.mapping), _said(found.given))
    if "confirm" in request.POST and (as_previewed or found.state not in Upload.UNCONFIRMED):
        uploads.confirm(viewer, upload)
        return redirect("import", upload)
    found = uploads.preview(viewer, upload, columns, given)
    if "confirm" in request.POST:
        messages.info(request, _("The choices had changed. Check the new preview, then import."))
    if "HX-Request" not in request.headers:
        return redirect("import", upload)
    return render(request, "recommender/import_outcome.html", _context(found))


@login_required
@require_POST
def discard(request: HttpRequest, upload: int) -> HttpResponse:
    uploads.discard(Viewer.of(request.user), upload)
    messages.success(request, _("The file is deleted. Nothing was imported."))
    return redirect("imports")


def _chosen_kind(form: QueryDict) -> tuple[str, str]:
    """From `courses/grades`, or from `/ratings` and a catalogue beside it."""
    home, _slash, kind = form.get("kind", "").rpartition("/")
    if not kind:
        raise Refused(_("Choose what the file holds."))
    return home or form.get("catalogue", ""), kind


def _prefixed(form: QueryDict, prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): form.get(key, "") for key in form if key.startswith(prefix)}


def _said(choices: dict[str, str]) -> dict[str, list[str]]:
    """Without blanks and spacing, since a browser rewrites the line ends in a header."""
    return {name: text.split() for name, text in choices.items() if text.strip()}


def _context(upload: Upload) -> dict[str, Any]:
    kind = uploads.kind_for(upload)
    fields = kind.readable if upload.layout else []
    menus = [(field, upload.mapping.get(field.name, "")) for field in fields]
    return {
        "upload": upload,
        "menus": menus,
        "inputs": [(name, upload.given.get(name, "")) for name in kind.may_be_given],
        "form_version": ("menus" if menus else "open")
        if upload.state in Upload.UNCONFIRMED
        else "",
    }
