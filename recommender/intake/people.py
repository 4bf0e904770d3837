"""Describing and erasing a third party's people."""

from typing import Any

from recommender.clicks import upkeep as clicks
from recommender.experiments import upkeep
from recommender.importing import attributes
from recommender.importing.people import COLUMNS, PEOPLE, store_people
from recommender.importing.tables.errors import quoted
from recommender.intake import feedback, rows
from recommender.intake.batches import Outcome, require_small, without_erased, writing
from recommender.models import Domain, Person, Viewer
from recommender.models.domain import require_manager
from recommender.people import identity
from recommender.serving import attribution

# Those that the models understand, which are read as a file's are.
_KNOWN = {field.name: field.parse for field in PEOPLE.fields}


def _attributes(value: Any) -> dict[str, Any]:
    """Text, as from a file: the models use an attribute to name a group of people."""
    found = {}
    for name, given in attributes.checked(value).items():
        try:
            found[name] = None if given is None else _attribute(name, given)
        except ValueError as cause:
            raise ValueError(f"has {quoted(name)}, which {cause}") from None
    return found


def _attribute(name: str, given: Any) -> Any:
    if name in ("user", *COLUMNS):
        raise ValueError("is a field of its own")
    if name == "languages":
        names = given if isinstance(given, list) else [given]
        return list(_KNOWN[name](",".join(map(rows.text, names))) or ()) or None
    text = attributes.as_text(given) if isinstance(given, bool) else rows.text(given)
    return _KNOWN.get(name, str.strip)(text) or None


READERS: dict[str, rows.Reader] = {
    "user": rows.key,
    **{name: rows.cell(_KNOWN[name]) for name in COLUMNS},
    "attributes": _attributes,
}


def put_people(actor: Viewer, domain: Domain, batch: Any) -> Outcome:
    require_manager(actor, domain.key)
    sent = rows.read(batch, READERS, ["user"])
    with writing(domain) as writer:
        require_small(sent, "user", Person.objects.filter(realm=domain.realm), "attributes")
        kept = without_erased(domain, sent)
        people = rows.combined(kept, "user")
        store_people(writer, {row.pop("user"): row.pop("attributes", {}) | row for row in people})
    return Outcome.of(writer, [PEOPLE.name], len(kept), len(sent))


def erase_person(actor: Viewer, domain: Domain, key: str) -> None:
    """For good: whatever arrives for the key later is left out. Erasing nobody does nothing."""
    require_manager(actor, domain.key)
    with writing(domain) as writer:
        if person := Person.objects.filter(realm=domain.realm, key=key).first():
            feedback.drop(writer, *feedback.matching(domain, user=key))
            attribution.events_of(person.pk).delete()
            upkeep.erase(person)
            clicks.erase(person)
            identity.erase(person)
