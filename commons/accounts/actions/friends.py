"""Friend requests, friendships and blocks. Doing any of these twice is the same as once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts import people
from commons.accounts.models import User
from commons.notifications.actions import Thread, notify, withdraw
from recommender.errors import Refused
from recommender.models import Block, FriendRequest, Friendship, Person, Viewer
from recommender.models.people import kept_apart
from recommender.people import ties

REQUESTS_PER_DAY = 50


@transaction.atomic
def ask(actor: User, person_id: int) -> None:
    """Send a request. If the other has one out too, they are friends at once."""
    own, other = _lock(actor, person_id)
    if _are_friends(own, other):
        return
    if own.blocks.filter(blocked=other).exists():
        raise Refused(_("You block this person. Unblock them first."))
    if not User.objects.filter(person=other, is_active=True).exists():
        raise Refused(_("This person has no account here, so they could not answer."))
    unwelcome = other.pk in kept_apart(own.pk)
    if not unwelcome and _request(other, own).filter(cancelled=False).exists():
        _befriend(own, other)
    elif not _request(own, other).update(cancelled=False):
        _require_allowance(own)
        FriendRequest.objects.create(sender=own, recipient=other, declined=unwelcome)
        text = _("%(name)s wants to be your friend.") % {"name": own}
        notify([other.pk], text, reverse("friends"), actor=own, thread=_thread(own, other))


@transaction.atomic
def cancel(actor: User, person_id: int) -> None:
    own, other = _lock(actor, person_id)
    _request(own, other).update(cancelled=True)
    withdraw([_thread(own, other).key])


@transaction.atomic
def accept(actor: User, person_id: int) -> None:
    own, other = _lock(actor, person_id)
    if people.asking(own.pk).filter(pk=other.pk).exists():
        _befriend(own, other)
    elif not _are_friends(own, other):
        raise Refused(_("No request from this person is waiting."))


@transaction.atomic
def decline(actor: User, person_id: int) -> None:
    own, other = _lock(actor, person_id)
    if _request(other, own).update(declined=True):
        ties.part(own.pk, other.pk)
        withdraw([_thread(other, own).key])


@transaction.atomic
def unfriend(actor: User, person_id: int) -> None:
    own, other = _lock(actor, person_id)
    if _are_friends(own, other):
        ties.part(own.pk, other.pk)


@transaction.atomic
def block(actor: User, person_id: int) -> None:
    own, other = _lock(actor, person_id)
    ties.block(own.pk, other.pk)
    withdraw([_thread(own, other).key, _thread(other, own).key])


@transaction.atomic
def unblock(actor: User, person_id: int) -> None:
    """It does not bring back a friendship."""
    own, other = _lock(actor, person_id)
    Block.objects.filter(person=own, blocked=other).delete()


def _lock(actor: User, person_id: int) -> list[Person]:
    if person_id == actor.person_id:
        raise Refused(_("That is you. Choose someone else."))
    return ties.lock(actor.person_id, people.find_person(Viewer.of(actor), person_id).pk)


def _request(sender: Person, recipient: Person) -> QuerySet[FriendRequest]:
    return FriendRequest.objects.filter(sender=sender, recipient=recipient)


def _are_friends(own: Person, other: Person) -> bool:
    return Friendship.objects.current().filter(**Friendship.pair(own.pk, other.pk)).exists()


def _befriend(own: Person, asker: Person) -> None:
    ties.befriend(own.pk, asker.pk)
    withdraw([_thread(asker, own).key])
    text = _("%(name)s is now your friend.") % {"name": own}
    notify([asker.pk], text, reverse("profile", args=[own.pk]), actor=own)


def _require_allowance(sender: Person) -> None:
    today = FriendRequest.objects.filter(sender=sender, created__gt=timezone.now() - timedelta(1))
    if today.count() >= REQUESTS_PER_DAY:
        raise Refused(_("You have sent a lot of requests today. Try again tomorrow."))


def _thread(sender: Person, recipient: Person) -> Thread:
    return Thread(f"friend-{sender.pk}-{recipient.pk}")
