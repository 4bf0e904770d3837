"""What the pages of one's own schedule share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from commons.accounts.models import account_of
from courses.catalogue.models import Term
from courses.planning.schedule.lists import find_term


def term_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the student, and the term that the address names or else their current one."""

    @wraps(view)
    def with_term(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        actor = account_of(request)
        return view(
            request, actor, find_term(actor.person_id, request.GET.get("term", "")), **kwargs
        )

    return never_cache(login_required(with_term))


def go_to(name: str, term: Term | None) -> HttpResponse:
    return redirect(reverse(name, query={"term": term.name} if term else None))
