"""Where staff merge the spellings of a tag."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.site.paging import UncountedPage
from commons.site.permissions import staff_page

# Courses share its realm, and so its tags.
from communities.domain import DOMAIN
from recommender.models import Viewer
from recommender.tags import synonyms as actions

PAGE_SIZE = 50


@require_safe
@staff_page
def synonyms(request: HttpRequest) -> HttpResponse:
    page = UncountedPage(request, actions.merged(Viewer.of(request.user), DOMAIN), PAGE_SIZE)
    return render(request, "tags/synonyms.html", {"page": page})


@require_POST
@staff_page
def merge(request: HttpRequest) -> HttpResponse:
    typed = (request.POST.get(name, "") for name in ("name", "into"))
    tag = actions.merge(Viewer.of(request.user), DOMAIN, *typed)
    words = {"name": tag, "main": tag.synonym_of}
    messages.success(request, _("“%(name)s” now counts as “%(main)s”.") % words)
    return redirect("tags:synonyms")


@require_POST
@staff_page
def separate(request: HttpRequest) -> HttpResponse:
    tag = actions.separate(Viewer.of(request.user), DOMAIN, request.POST.get("name", ""))
    messages.success(request, _("“%s” is a tag of its own again.") % tag)
    return redirect("tags:synonyms")
