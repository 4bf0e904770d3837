"""A person's feedback, ratings and stated taste: for their download, and when they are claimed."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import Exists, OuterRef

from recommender.models import Feedback, Person, Rating, Taste, Viewer
from recommender.people.identity import domains_of


def export(person: Person) -> dict[str, Any]:
    """By catalogue. An item that they may no longer see is left out."""
    found = {}
    for domain in domains_of(person.realm):
        visible = domain.visible_to(Viewer(person.pk))
        own = {"person": person, "item__in": visible}
        feedback = Feedback.objects.filter(**own).values("item__key", "kind", "value", "time")
        ratings = Rating.objects.filter(**own).values("item__key", "aspect", "value", "time")
        taste = Taste.objects.filter(person=person, catalogue__key=domain.key)
        stated = dict(
            taste.values("interests", "words", "ignored", "favoured", "implicit").first() or {}
        )
        ignored = visible.filter(pk__in=stated.pop("ignored", [])).values_list("key", flat=True)
        found[domain.key] = {
            **stated,
            "ignored": list(ignored),
            "feedback": list(map(_readable, feedback)),
            "imported_ratings": list(map(_readable, ratings)),
        }
    return found


def move(history: Person, heir: Person) -> None:
    """Where both have a row, the heir's stands."""
    for model, same in ((Feedback, ("item", "kind", "time")), (Rating, ("item", "aspect"))):
        held = model.objects.filter(person=heir, **{name: OuterRef(name) for name in same})
        model.objects.filter(~Exists(held), person=history).update(person=heir)


def _readable(row: Any) -> dict[str, Any]:
    time = datetime.fromtimestamp(row["time"] / 1e6, UTC) if row["time"] else None
    return {"item": row.pop("item__key"), **row, "time": time}
