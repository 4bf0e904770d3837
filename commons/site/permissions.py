"""Who counts as staff."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from recommender.errors import Forbidden


def require_staff(actor: AbstractUser | AnonymousUser) -> None:
    if not (actor.is_active and actor.is_staff):
        raise Forbidden(_("Only staff may do this."))


def staff_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ask a visitor to sign in, refuse a member, and keep the answer out of every cache."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        require_staff(request.user)
        return view(request, **kwargs)

    return never_cache(login_required(checked))
