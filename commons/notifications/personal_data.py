"""A person's notifications. They go by cascade, as do those that the person caused."""

from typing import Any

from commons.accounts.personal_data import Holding
from commons.notifications.mailing import is_subscribed
from commons.notifications.models import Notification
from recommender.models import Person, Viewer


def _export(person: Person) -> dict[str, Any]:
    own = Notification.objects.visible_to(Viewer(person.pk)).order_by("pk")
    return {
        "by_mail": is_subscribed(person.pk),
        "received": list(own.values("title", "text", "url", "created", "read")),
    }


def _move(imported: Person, claimant: Person) -> None:
    Notification.objects.filter(actor=imported).update(actor=claimant)


HOLDING = Holding("notifications", _export, move=_move)
