"""A person's plans: download and claims. They are erased with the person."""

from typing import Any

from django.db.models import F

from commons.accounts.personal_data import Holding
from courses.catalogue.terms import name_of
from courses.planning.plans.models import Plan
from recommender.models import Person

_FIELDS = ("rank", "credits", "fixed", "suggested", "conditions", "waived")


def _export(person: Person) -> list[dict[str, Any]]:
    return [
        {
            "name": plan.name,
            "main": plan.main,
            "terms": [term.name for term in plan.terms],
            "max_credits": plan.max_credits,
            "programs": [program.title for program in plan.programs.all()],
            "courses": [
                {"term": name_of(row.pop("rank"))} | row
                for row in plan.courses.order_by("rank").values(*_FIELDS, code=F("listing__code"))
            ],
        }
        for plan in Plan.objects.of(person.pk)
    ]


def _move(imported: Person, claimer: Person) -> None:
    if Plan.objects.of(claimer.pk).exists():
        Plan.objects.of(imported.pk).update(main=False)
    Plan.objects.of(imported.pk).update(person=claimer)


HOLDING = Holding("plans", _export, move=_move)
