"""Who may tag a catalogue's items, and who looks after their tags. Clients fill `RULES`."""

from collections.abc import Callable
from typing import NamedTuple

from recommender.models import Domain, Viewer


class Rules(NamedTuple):
    # Why someone who can see an item may not tag it, or else nothing.
    obstacle: Callable[[Viewer, int], str] = lambda viewer, item_id: ""
    # Whether they bar and confirm its tags, as staff do.
    curates: Callable[[Viewer, int], bool] = lambda viewer, item_id: False


RULES: dict[str, Rules] = {}


def rules_of(domain: Domain) -> Rules:
    return RULES.get(domain.key, Rules())


def curates(viewer: Viewer, domain: Domain, item_id: int) -> bool:
    if viewer.is_staff or viewer.manages == domain.key:
        return True
    return viewer.person_id is not None and rules_of(domain).curates(viewer, item_id)
