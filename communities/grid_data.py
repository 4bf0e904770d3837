"""How the tables behind grids follow a person's requests about their data, and a merge."""

from typing import Any

from commons.accounts.personal_data import Holding
from communities.models import Community, Suggestion
from recommender.models import Edit, Person, Viewer
from recommender.serving import attribution, curation


def _export(person: Person) -> dict[str, Any]:
    visible = Community.objects.visible_to(Viewer(person.pk))
    names = {"place__in": visible, "item__in": visible}
    suggestions = person.suggestions.filter(community__in=visible, related__in=visible)
    edits = Edit.objects.filter(person=person, item__in=visible)
    return {
        "suggestions": list(
            suggestions.values("community__key", "related__key", "note", "state", "created")
        ),
        "edits": list(edits.values("item__key", "action", "created")),
        "cards": [
            {"on": place, "community": item, "day": attribution.date_of(day), "opened": bool(kind)}
            for place, item, day, kind in attribution.events_of(person.pk)
            .filter(**names)
            .values_list("place__key", "item__key", "day", "kind")
        ],
    }


def _erase(person: Person) -> None:
    attribution.events_of(person.pk).delete()


def merge(duplicate: Community, survivor: Community) -> None:
    """The survivor keeps its own grid. What others chose or suggested follows the duplicate."""
    curation.redirect(duplicate, survivor)
    for suggestion in Suggestion.objects.filter(related=duplicate).exclude(community=survivor):
        same = Suggestion.objects.filter(community=suggestion.community_id, related=survivor)
        if not same.filter(person=suggestion.person_id).exists():
            suggestion.related = survivor
            suggestion.save()


HOLDING = Holding("grids", _export, _erase)
