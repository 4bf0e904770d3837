"""The staff's list of accounts."""

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts import actions
from commons.accounts.models import User, account_of
from commons.site.navigation import go_back
from commons.site.permissions import staff_page
from recommender.views.typed import typed

PAGE_SIZE = 25


@staff_page
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    actor, search = account_of(request), typed(request)
    page = Paginator(_matching(search), PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(user, actor.may_reset(user), actor.may_appoint(user)) for user in page]
    return render(request, "accounts/people.html", {"page": page, "rows": rows, "search": search})


@staff_page
@require_POST
def set_staff(request: HttpRequest, user_id: int, is_staff: bool) -> HttpResponse:
    actor, user = account_of(request), get_object_or_404(User, pk=user_id)
    actions.set_staff(actor, user, is_staff)
    message = _("%(name)s is now staff.") if is_staff else _("%(name)s is no longer staff.")
    messages.success(request, message % {"name": user.username})
    if user == actor and not is_staff:
        return redirect("home")
    return go_back(request, reverse("staff-people"))


@staff_page
@require_POST
def issue_reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    link = request.build_absolute_uri(actions.issue_reset_link(account_of(request), user))
    # No redirect, which would have to carry the link in a cookie, a session or a URL.
    return render(request, "accounts/reset_link.html", {"account": user, "link": link})


def _matching(search: str) -> QuerySet[User]:
    users = User.objects.select_related("person").order_by("-is_staff", "-pk")
    for word in search.split():
        users = users.filter(
            Q(username__icontains=word) | Q(email__icontains=word) | Q(person__name__icontains=word)
        )
    proof = EmailAddress.objects.filter(user=OuterRef("pk"), email=OuterRef("email"), verified=True)
    return users.annotate(verified=Exists(proof))
