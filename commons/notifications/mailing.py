"""Notifications by mail, for those who ask. The rows are the queue, and a worker empties it."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.notifications import inbox
from commons.notifications.models import Notification, Subscription
from commons.site.mail import NotSent, send_mail
from recommender.errors import Refused, Unknown
from recommender.models import Viewer
from recommender.sql import Among

# Time to read it on the site, and for a burst to gather.
SETTLE = timedelta(minutes=10)
BETWEEN_MAILS = timedelta(hours=1)
RETRY = timedelta(minutes=5)
# A round ends after this many, or this many failures, so that builds get their worker back.
PEOPLE_PER_ROUND = 100
FAILURES_PER_ROUND = 2
ENTRIES_PER_MAIL = 20
SALT = "notifications.unsubscribe"


def site_can_mail() -> bool:
    """A worker has no request from which to learn the site's address."""
    return bool(settings.HAS_MAIL and settings.SITE_URL)


def verified_address(user: User) -> str | None:
    proven = EmailAddress.objects.filter(user=user, email=user.email, verified=True)
    return user.email if proven.exists() else None


def is_subscribed(person_id: int) -> bool:
    return Subscription.objects.filter(person=person_id).exists()


def set_subscribed(actor: User, wanted: bool) -> None:
    if not wanted:
        _stop(actor.person_id)
    elif not site_can_mail():
        raise Refused(_("This site does not send mail."))
    elif not verified_address(actor):
        raise Refused(_("Verify your e-mail address first."))
    else:
        Subscription.objects.get_or_create(person_id=actor.person_id)


def subscriber(token: str) -> int:
    """The id of the person whose unsubscribe link this is."""
    try:
        return int(signing.Signer(salt=SALT).unsign(token))
    except signing.BadSignature:
        raise Unknown(_("There is no such link.")) from None


def unsubscribe(token: str) -> None:
    _stop(subscriber(token))


@transaction.atomic
def _stop(person_id: int) -> None:
    Subscription.objects.filter(person=person_id).delete()
    Notification.objects.filter(person=person_id, to_mail=True).update(to_mail=False)


def send_due() -> None:
    """Send one mail to each person with news. Call it outside a transaction."""
    if not site_can_mail():
        return
    now, failures = timezone.now(), 0
    settled = Notification.objects.filter(to_mail=True, created__lte=now - SETTLE)
    due = Subscription.objects.filter(next_mail__lte=now, person__in=settled.values("person"))
    for person_id in due.order_by("next_mail").values_list("pk", flat=True)[:PEOPLE_PER_ROUND]:
        own = Subscription.objects.filter(person=person_id)
        # Only one worker's update matches. If it dies, the person is due again in an hour.
        if not own.filter(next_mail__lte=now).update(next_mail=now + BETWEEN_MAILS):
            continue
        try:
            if not _send_to(person_id):
                own.update(next_mail=now)
        except NotSent:
            own.update(next_mail=timezone.now() + RETRY)
            if (failures := failures + 1) == FAILURES_PER_ROUND:
                return


def _send_to(person_id: int) -> bool:
    """False if nothing that waited is still unread and visible, or there is nowhere to send it."""
    ids = Notification.objects.filter(person=person_id, to_mail=True).values_list("pk", flat=True)
    waiting = Notification.objects.filter(pk__in=Among(list(ids)))
    user = User.objects.filter(person=person_id, is_active=True).first()
    rows = []
    if user and verified_address(user):
        rows = list(inbox.threads(waiting.visible_to(Viewer.of(user)).unread()))
    if user and rows:
        token = signing.Signer(salt=SALT).sign(str(person_id))
        stop = settings.SITE_URL + reverse("unsubscribe", args=[token])
        context = {
            "entries": inbox.entries(rows[:ENTRIES_PER_MAIL]),
            "total": len(rows),
            "site_url": settings.SITE_URL,
            "stop": stop,
        }
        headers = {
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        }
        send_mail("notifications/email/news", user.email, context, headers)
    waiting.update(to_mail=False)
    return bool(rows)
