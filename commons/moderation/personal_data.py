"""The reports that a person made. They go by cascade, as do reports of the person's words."""

from typing import Any

from commons.accounts.personal_data import Holding
from commons.moderation.models import Report
from recommender.models import Person


def _export(person: Person) -> list[Any]:
    own = Report.objects.filter(reporter=person).order_by("pk")
    return list(own.values("kind", "target", "reason", "note", "created"))


def _move(imported: Person, claimant: Person) -> None:
    Report.objects.filter(author=imported).update(author=claimant)


HOLDING = Holding("reports", _export, move=_move)
