"""A person's presets and what they share. Only an account has them, so a claim moves none."""

from typing import Any

from commons.accounts.personal_data import Holding
from courses.advice.models import Preset, Sharing
from courses.advice.sharing import CHOICES
from recommender.models import Person


def _export(person: Person) -> dict[str, Any]:
    sharing = Sharing.of(person.pk)
    presets = Preset.objects.filter(person=person).order_by("pk")
    return {
        "friends_may_see": {name: getattr(sharing, name) for name in CHOICES},
        "presets": list(presets.values("name", "subject", "query")),
    }


HOLDING = Holding("advice", _export)
