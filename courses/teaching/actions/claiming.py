"""Claiming an instructor record, and staff's answer."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User, active_staff
from commons.notifications.actions import Thread, notify, withdraw
from commons.site.permissions import require_staff
from courses.catalogue.models import Instructor
from courses.teaching.actions.inputs import cleaned
from courses.teaching.models import MAX_NOTE, Claim
from recommender.errors import Refused, Unknown
from recommender.people import ties

# Files spell one name in several ways, so a person may hold several records.
MOST_WAITING = 5


@transaction.atomic
def claim(actor: User, instructor: Instructor, note: str = "") -> Claim:
    """Asking again only replaces the note. A record that is held may be disputed."""
    note = cleaned(note, MAX_NOTE)
    ties.lock(actor.person_id)
    own = Claim.objects.filter(person=actor.person_id)
    own.filter(instructor=instructor, approved=False).update(note=note)
    if earlier := own.filter(instructor=instructor).first():
        return earlier
    if own.filter(approved=False).count() >= MOST_WAITING:
        raise Refused(_("You have %d claims waiting. Withdraw one first.") % MOST_WAITING)
    made = Claim.objects.create(instructor=instructor, person=actor.person, note=note)
    staff = set(active_staff().values_list("person", flat=True)) - {actor.person_id}
    text = _("Someone says that they are %(name)s") % {"name": instructor}
    notify(staff, text, reverse("teachers"), thread=Thread(made.thread))
    return made


@transaction.atomic
def give_up(actor: User, instructor: Instructor) -> None:
    """Withdraw a claim, approved or not."""
    own = Claim.objects.filter(person=actor.person_id, instructor=instructor)
    withdraw(each.thread for each in own)
    own.delete()


@transaction.atomic
def approve(actor: User, claim_id: int) -> None:
    found = _to_judge(actor, claim_id)
    if found.approved:
        return
    if found.instructor.claims.filter(approved=True).exists():
        raise Refused(_("Someone else holds this record. Revoke their claim first."))
    found.approved = True
    found.save(update_fields=["approved"])
    _tell(found, _("Staff confirmed that you are %(name)s"))


@transaction.atomic
def remove(actor: User, claim_id: int) -> None:
    """Decline a waiting claim, or revoke an approved one. What the teacher wrote stays."""
    found = _to_judge(actor, claim_id)
    if found.approved:
        _tell(found, _("Staff revoked your claim to be %(name)s"))
    else:
        _tell(found, _("Staff declined your claim to be %(name)s"))
    found.delete()


def _to_judge(actor: User, claim_id: int) -> Claim:
    require_staff(actor)
    wanted = Claim.objects.filter(pk=claim_id)
    # The record is locked, so that two rival claims are not both approved.
    record = Instructor.objects.filter(pk__in=wanted.values("instructor"))
    if not (record.select_for_update(no_key=True).first() and (found := wanted.first())):
        raise Unknown(_("There is no such claim. It may have been withdrawn."))
    return found


def _tell(judged: Claim, text: str) -> None:
    withdraw([judged.thread])
    notify([judged.person_id], text % {"name": judged.instructor}, reverse("my-courses"))
