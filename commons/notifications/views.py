from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.notifications import actions, inbox, mailing
from commons.notifications.models import Notification
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from recommender.models import Viewer

PAGE_SIZE = 30


@login_required
@never_cache
@require_safe
def notifications(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request.user)
    page = UncountedPage(request, inbox.threads(Notification.objects.visible_to(viewer)), PAGE_SIZE)
    context = {"page": page, "entries": inbox.entries(page), "unread": inbox.unread_count(viewer)}
    return render(request, "notifications/list.html", context)


@require_POST
@login_required
def read(request: HttpRequest, notification_id: int) -> HttpResponse:
    url = actions.mark_read(account_of(request), notification_id)
    return HttpResponseRedirect(url) if "open" in request.POST else go_back(request)


@require_POST
@login_required
def read_all(request: HttpRequest) -> HttpResponse:
    actions.mark_all_read(account_of(request))
    return redirect("notifications")


@login_required
def mail_settings(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    if request.method == "POST":
        mailing.set_subscribed(actor, "by_mail" in request.POST)
        messages.success(request, _("Your choice is saved."))
        return redirect("notification-settings")
    context = {
        "can_mail": mailing.site_can_mail(),
        "address": mailing.verified_address(actor),
        "subscribed": mailing.is_subscribed(actor.person_id),
    }
    return render(request, "notifications/settings.html", context)


@csrf_exempt  # A mail program posts here (RFC 8058), and the token is the proof.
@login_not_required
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, because mail scanners open every link."""
    if request.method == "POST":
        mailing.unsubscribe(token)
    subscribed = mailing.is_subscribed(mailing.subscriber(token))
    return render(request, "notifications/unsubscribe.html", {"subscribed": subscribed})
