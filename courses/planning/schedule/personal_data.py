"""A person's lists and schedules, for their download. They are erased with the person."""

from typing import Any

from django.db.models import F

from commons.accounts.personal_data import Holding
from courses.planning.schedule.models import Pick, Schedule, Shopped
from recommender.models import Person


def _export(person: Person) -> dict[str, Any]:
    courses = Shopped.objects.filter(person=person).order_by("pk")
    picks = Pick.objects.filter(person=person).order_by("pk")
    schedules = Schedule.objects.filter(person=person).order_by("pk")
    section = {
        "code": F("section__listing__code"),
        "when": F("section__term__name"),
        "section_key": F("section__key"),
    }
    return {
        "courses": list(courses.values("active", code=F("listing__code"), when=F("term__name"))),
        "sections": list(picks.values("locked", **section)),
        # Not the link itself, which would work for anyone who is handed the download.
        "terms": [
            {
                "when": each.term.name,
                "time_zone": each.time_zone,
                "dates": each.dates,
                "holidays": each.holidays,
                "shared": bool(each.token),
            }
            for each in schedules.select_related("term")
        ],
    }


HOLDING = Holding("schedule", _export)
