"""The staff's list of open invitations."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from commons.accounts import actions
from commons.accounts.forms import InvitationForm
from commons.accounts.models import Invitation, account_of
from commons.site.mail import NotSent, send_mail
from commons.site.permissions import staff_page

PAGE_SIZE = 25


@staff_page
def invitations(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    link, mailed_to = "", ""
    if form.is_valid():
        email = form.cleaned_data["email"]
        link = request.build_absolute_uri(actions.invite(account_of(request), email))
        mailed_to = email if email and settings.HAS_MAIL and mail_link(request, email, link) else ""
        form = InvitationForm()
    listed = Invitation.live().select_related("issuer").order_by("-pk")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "link": link, "mailed_to": mailed_to}
    return render(request, "accounts/invitations.html", context)


@staff_page
@require_POST
def revoke(request: HttpRequest, invitation_id: int) -> HttpResponse:
    if actions.revoke_invitation(account_of(request), invitation_id):
        messages.success(request, _("The invitation is revoked."))
    else:
        messages.warning(request, _("That invitation was already used or revoked."))
    return redirect("invitations")


def mail_link(request: HttpRequest, email: str, link: str) -> bool:
    context = {"link": link, "inviter": account_of(request).person}
    try:
        send_mail("accounts/email/invitation", email, context)
    except NotSent:
        messages.warning(request, _("The mail could not be sent. Pass the link on yourself."))
        return False
    return True
