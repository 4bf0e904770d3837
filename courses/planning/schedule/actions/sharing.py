"""The link by which others, and calendar apps, read a week."""

import secrets

from django.db import transaction

from commons.accounts.models import User
from courses.catalogue.models import Term
from courses.planning.schedule.models import Schedule
from recommender.people import ties


@transaction.atomic
def share(actor: User, term: Term) -> None:
    """A link that exists stays the same."""
    ties.lock(actor.person_id)
    schedule = Schedule.of(actor.person_id, term)
    schedule.token = schedule.token or secrets.token_hex(16)
    schedule.save()


@transaction.atomic
def revoke(actor: User, term: Term) -> None:
    ties.lock(actor.person_id)
    Schedule.objects.filter(person=actor.person_id, term=term).update(token="")
