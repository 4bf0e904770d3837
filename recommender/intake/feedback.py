"""Adding and deleting what a third party's people did with its items."""

from functools import partial
from typing import Any

from django.db.models import QuerySet

from recommender.importing.feedback import INTERACTIONS, RATINGS, read_kind, stored_time
from recommender.importing.sizes import of_pairs, pairs_of, resizing
from recommender.importing.writer import Writer
from recommender.intake import outcomes, rows
from recommender.intake.batches import Outcome, as_records, without_erased, writing
from recommender.intake.rows import Fault, Row
from recommender.models import Domain, Feedback, Item, Person, Rating, Viewer
from recommender.models.domain import require_manager
from recommender.people.identity import ids_of
from recommender.sql import Among

RATING = "rating"
READERS: dict[str, rows.Reader] = {
    "user": rows.key,
    "item": rows.key,
    "kind": lambda value: read_kind(rows.text(value)),
    "value": rows.number,
    "time": rows.moment,
}


def put_feedback(actor: Viewer, domain: Domain, batch: Any) -> Outcome:
    """Unknown people and items are created. The kind `rating` is a rating, one for each pair."""
    require_manager(actor, domain.key)
    sent = rows.read(batch, READERS, ["user", "item"], partial(_check_rating, domain))
    with writing(domain) as writer:
        kept = without_erased(domain, sent)
        others = rows.combined([r for r in kept if r.get("kind") != RATING], *INTERACTIONS.unique)
        ratings = _newest(writer, [row for row in kept if row.get("kind") == RATING])
        for kind, own in ((INTERACTIONS, others), (RATINGS, ratings)):
            if own:
                kind.load(as_records(own, [field.name for field in kind.fields]), writer)
    outcomes.credit(domain, others, ratings)
    return Outcome.of(writer, [INTERACTIONS.name, RATINGS.name], len(kept), len(sent))


def _check_rating(domain: Domain, row: Row) -> None:
    if row.get("kind") != RATING:
        return
    if "value" not in row:
        raise Fault("value", "is required for a rating", "required")
    if (scale := domain.scale) and not scale[0] <= row["value"] <= scale[1]:
        raise Fault("value", f"is not on the catalogue’s scale, {scale[0]:g} to {scale[1]:g}")


def _newest(writer: Writer, ratings: list[Row]) -> list[Row]:
    """Without those that are dated before another, so that a late retry undoes nothing."""
    times = _times_rated(writer, [row for row in ratings if row.get("time")])
    found = {}
    for row in ratings:
        pair, time = (row["user"], row["item"]), stored_time(row.get("time"))
        if time is None or time >= times.get(pair, time):
            found[pair] = row
            times |= {} if time is None else {pair: time}
    return list(found.values())


def _times_rated(writer: Writer, ratings: list[Row]) -> dict[tuple[str, str], int]:
    if not ratings:
        return {}
    keys = [row["item"] for row in ratings]
    named = writer.catalogue.items.filter(key__in=Among(keys, text=True))
    item_ids = dict(named.values_list("key", "pk"))
    people = ids_of(writer.domain.realm, [row["user"] for row in ratings])
    asked = pairs_of(people, [item_ids.get(key, 0) for key in keys])
    stored = of_pairs(Rating.objects.filter(aspect="").exclude(time=0), **asked)
    return {row[:2]: row[2] for row in stored.values_list("person__key", "item__key", "time")}


def matching(domain: Domain, **given: Any) -> tuple[QuerySet[Feedback], QuerySet[Rating]]:
    """The catalogue's interactions and ratings that have the `user`, `item`, `kind` or `time`."""
    asked: dict[str, Any] = {}
    items = Item.objects.filter(catalogue__key=domain.key)
    if "item" in given:
        items = items.filter(key=given["item"])
    if "user" in given:
        asked["person__in"] = Person.objects.filter(realm=domain.realm, key=given["user"])
    # A person's own rows need no such check, since their realm is the catalogue's alone.
    if "item" in given or "user" not in given:
        asked["item__in"] = items
    if "time" in given:
        asked["time"] = stored_time(given["time"]) or 0
    interactions, ratings = Feedback.objects.filter(**asked), Rating.objects.filter(**asked)
    if "kind" not in given:
        return interactions, ratings
    kind = given["kind"] or ""
    return interactions.filter(kind=kind), ratings if kind == RATING else ratings.none()


def delete_feedback(actor: Viewer, domain: Domain, user: str, **narrower: Any) -> None:
    """One person's, or only that with the given `item`, `kind` or `time`."""
    require_manager(actor, domain.key)
    with writing(domain) as writer:
        drop(writer, *matching(domain, user=user, **narrower))


def drop(writer: Writer, interactions: QuerySet[Feedback], ratings: QuerySet[Rating]) -> None:
    rated, chosen = (list(each.values_list("person", "item")) for each in (ratings, interactions))
    with resizing(*_columns(rated + chosen)):
        writer.delete(interactions)
        # A rating's aspects go with it, whatever their own times.
        writer.delete(of_pairs(Rating.objects.all(), **pairs_of(*_columns(rated))))


def _columns(pairs: list[tuple[int, int]]) -> tuple[list[int], list[int]]:
    return [person for person, _item in pairs], [item for _person, item in pairs]
