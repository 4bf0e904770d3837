"""A person's claims and reports. They go by cascade, and no import creates any."""

from typing import Any

from django.db.models import F

from commons.notifications.actions import withdraw
from courses.teaching.models import Claim, ErrorReport
from recommender.models import Person


def export(person: Person) -> dict[str, Any]:
    claims = Claim.objects.filter(person=person).order_by("pk")
    reports = ErrorReport.objects.filter(person=person).order_by("pk")
    return {
        "claims": list(claims.values("note", "approved", "created", name=F("instructor__name"))),
        "catalogue_errors": list(
            reports.values("text", "state", "reply", "created", code=F("listing__code"))
        ),
    }


def erase(person: Person) -> None:
    """Nobody is left with a notification of something that is gone."""
    withdraw(claim.thread for claim in Claim.objects.filter(person=person))
    withdraw(report.thread for report in ErrorReport.objects.filter(person=person))
