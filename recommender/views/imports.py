"""The pages that import and export files, for staff and for a catalogue's developer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from recommender.errors import Refused
from recommender.importing import uploads
from recommender.importing.kinds import COMMON_KINDS, KINDS, Kind, kinds_of
from recommender.importing.tables.limits import MB
from recommender.models import Catalogue, Upload, Viewer, domain_of
from recommender.models.domain import require_staff

PER_PAGE = 15


class Desk(NamedTuple):
    """Where the pages stand, and for whom."""

    viewer: Viewer
    # The path of the first page. The others are below it.
    url: str
    # The template that they extend, and what it needs.
    layout: str
    context: dict[str, Any]


def staff_desk(request: HttpRequest) -> Desk:
    require_staff(viewer := Viewer.of(request.user))
    return Desk(viewer, reverse("imports"), "site/staff.html", {})


def pages(desk_of: Callable[..., Desk], name: str) -> list[URLPattern]:
    """`desk_of` takes the request, and any arguments of the path above these."""

    def at_desk(view: Callable[..., Any]) -> Callable[..., Any]:
        def seated(request: HttpRequest, upload: int | None = None, **above: str) -> Any:
            return view(request, desk_of(request, **above), *([] if upload is None else [upload]))

        seated.__module__ = desk_of.__module__
        return never_cache(login_required(seated))

    return [
        path("", require_safe(at_desk(imports)), name=name),
        path("send/", require_POST(at_desk(send))),
        path("export/", require_safe(at_desk(download))),
        path("<int:upload>/", require_safe(at_desk(show))),
        path("<int:upload>/submit/", require_POST(at_desk(submit))),
        path("<int:upload>/discard/", require_POST(at_desk(discard))),
    ]


def imports(request: HttpRequest, desk: Desk) -> HttpResponse:
    history = uploads.history(desk.viewer).defer("layout", "first_rows")
    page = Paginator(history, PER_PAGE).get_page(request.GET.get("page"))
    catalogues = Catalogue.objects.exclude(state=Catalogue.State.DELETED).order_by("pk")
    keys = [desk.viewer.manages] if desk.viewer.manages else [each.key for each in catalogues]
    own = {
        key: [kind for name, kind in kinds.items() if name not in COMMON_KINDS]
        for key, kinds in KINDS.items()
        if key in keys
    }
    context = desk.context | {
        "desk": desk,
        "page": page,
        "busy": any(each.state in Upload.BUSY for each in page),
        "groups": [*own.items(), ("", COMMON_KINDS.values())],
        "keys": keys,
        "exports": [(key, _downloads(key)) for key in keys],
        "max_bytes": uploads.max_bytes(),
        "max_mb": f"{uploads.max_bytes() / MB:g}",
    }
    fragment = "#history" if "HX-Request" in request.headers else ""
    return render(request, f"recommender/imports.html{fragment}", context)


def send(request: HttpRequest, desk: Desk) -> HttpResponse:
    if "file" not in request.FILES:
        raise Refused(_("Choose a file to upload."))
    file = request.FILES.getlist("file")[0]
    upload = uploads.receive(desk.viewer, *_chosen_kind(request.POST), file)
    return redirect(f"{desk.url}{upload.pk}/")


def download(request: HttpRequest, desk: Desk) -> FileResponse:
    file, name = uploads.exported(desk.viewer, *_chosen_kind(request.GET))
    return FileResponse(file, as_attachment=True, filename=name)


def show(request: HttpRequest, desk: Desk, upload: int) -> HttpResponse:
    context = _context(desk, uploads.find(desk.viewer, upload))
    if "HX-Request" not in request.headers:
        return render(request, "recommender/import.html", context)
    # Only the outcome is swapped, so that a menu in use is left alone, unless the rest is outdated.
    if request.GET.get("form") != context["form_version"]:
        return HttpResponseClientRefresh()
    return render(request, "recommender/import_outcome.html", context)


def submit(request: HttpRequest, desk: Desk, upload: int) -> HttpResponse:
    """Previews, or imports if the form still says what the preview was made with."""
    found = uploads.find(desk.viewer, upload)
    columns, given = _prefixed(request.POST, "column-"), _prefixed(request.POST, "given-")
    as_previewed = (_said(columns), _said(given)) == (_said(found.mapping), _said(found.given))
    if "confirm" in request.POST and (as_previewed or found.state not in Upload.UNCONFIRMED):
        uploads.confirm(desk.viewer, upload)
        return redirect(f"{desk.url}{upload}/")
    found = uploads.preview(desk.viewer, upload, columns, given)
    if "confirm" in request.POST:
        messages.info(request, _("The choices had changed. Check the new preview, then import."))
    if "HX-Request" not in request.headers:
        return redirect(f"{desk.url}{upload}/")
    return render(request, "recommender/import_outcome.html", _context(desk, found))


def discard(request: HttpRequest, desk: Desk, upload: int) -> HttpResponse:
    uploads.discard(desk.viewer, upload)
    messages.success(request, _("The file is deleted. Nothing was imported."))
    return redirect(desk.url)


def _downloads(key: str) -> list[Kind]:
    kinds = {kind.name: kind for kind in kinds_of(domain_of(key)).values()}
    return [kind for kind in kinds.values() if uploads.may_download(key, kind)]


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


def _context(desk: Desk, upload: Upload) -> dict[str, Any]:
    kind = uploads.kind_for(upload)
    fields = kind.readable if upload.layout else []
    menus = [(field, upload.mapping.get(field.name, "")) for field in fields]
    return {
        **desk.context,
        "desk": desk,
        "upload": upload,
        "menus": menus,
        "inputs": [(name, upload.given.get(name, "")) for name in kind.may_be_given],
        "form_version": ("menus" if menus else "open")
        if upload.state in Upload.UNCONFIRMED
        else "",
    }
