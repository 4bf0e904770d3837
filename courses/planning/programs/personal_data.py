"""A person's programs, for their download. Erasure cascades, and an imported person has none."""

import json
from typing import Any

from django.db.models import F

from commons.accounts.personal_data import Holding
from courses.planning.programs.models import Declaration, Program
from recommender.models import Person


def _export(person: Person) -> dict[str, Any]:
    own = Program.objects.filter(owner=person).order_by("pk")
    declared = Declaration.objects.filter(person=person).order_by("pk")
    return {
        "own": [json.loads(program.definition) for program in own],
        "declared": list(declared.values("ticked", title=F("program__title"))),
    }


HOLDING = Holding("programs", _export)
