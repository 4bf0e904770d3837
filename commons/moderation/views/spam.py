from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from commons.site.navigation import go_back
from commons.site.permissions import staff_page
from recommender.errors import Refused
from recommender.models import DOMAINS, SITE_REALM, Catalogue, Domain, Viewer, domain_of
from recommender.spam import verdicts
from recommender.spam.queue import VERDICTS, WAITING, Queue
from recommender.spam.scoring import SPAM
from recommender.views.typed import typed

PAGE_SIZES = (25, 200)
UNDO = "undo"
# The session's key for the people of the latest verdict, until a page has offered to undo it.
LATEST = "latest_spam_verdict"


@staff_page
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    domain, asked = _domain(request.GET), request.GET
    show = asked["show"] if asked.get("show") in VERDICTS else WAITING
    search = typed(request, most=255)
    size = PAGE_SIZES[asked.get("size") == str(PAGE_SIZES[1])]
    found: Any = Queue(Viewer.of(request.user), domain, show, search)
    scored = Catalogue.objects.filter(builds__parts__name=SPAM.name).values_list("key", flat=True)
    context = {
        "page": Paginator(found, size).get_page(asked.get("page")),
        "model": found.part and found.part.details,
        "catalogue": domain.key,
        "catalogues": sorted({domain.key, *scored.distinct()}),
        "has_profiles": domain.realm == SITE_REALM,
        "tabs": {WAITING: _("Waiting"), "spam": _("Spammers"), "not-spam": _("Not spam")},
        "show": show,
        "search": search,
        "size": size,
        "sizes": PAGE_SIZES,
        "latest": request.session.pop(LATEST, None),
    }
    return render(request, "moderation/spam.html", context)


@staff_page
@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    domain, verdict = _domain(request.POST), request.POST.get("verdict", "")
    # “all” holds everyone on the page, so that choosing them needs no script.
    chosen = request.POST.get("all", "").split() or request.POST.getlist("person")
    try:
        ids = list(map(forms.IntegerField(min_value=1, max_value=2**63 - 1).clean, chosen))
    except forms.ValidationError:
        ids = []
    if not ids or verdict not in (*VERDICTS, UNDO):
        raise Refused(_("Tick at least one account, and then choose what to do."))
    count = verdicts.decide(Viewer.of(request.user), domain, ids, VERDICTS.get(verdict))
    if verdict == UNDO:
        text = ngettext("%d account is waiting again.", "%d accounts are waiting again.", count)
        messages.success(request, text % count)
    else:
        request.session[LATEST] = {"catalogue": domain.key, "people": ids, "verdict": verdict}
    return go_back(request, reverse("spam-queue"))


def _domain(asked: Any) -> Domain:
    with_discussions = (key for key, domain in DOMAINS.items() if domain.posts)
    return domain_of(asked.get("catalogue") or next(with_discussions, ""))
