"""The engine's share of a person's data. It goes by cascade when they are erased."""

from typing import Any

from commons.accounts import people
from commons.accounts.personal_data import Holding
from recommender.clicks import upkeep as clicks
from recommender.experiments import upkeep
from recommender.models import Person
from recommender.people import identity, own_links, ties
from recommender.tags import following


def _profile(person: Person) -> dict[str, Any]:
    return {
        "id": person.pk,
        "name": person.name,
        "attributes": person.attributes,
        "opted_out": person.opted_out,
        "imported_email": person.email,
        "keys": identity.keys_of(person),
    }


def _ties(person: Person) -> dict[str, Any]:
    """Only what the pages show, so nothing about being blocked or declined."""
    lists = {
        "friends": people.friends,
        "requests_received": people.asking,
        "requests_sent": people.asked_by,
        "blocked": people.blocked_by,
    }
    return {name: list(find(person.pk).values("id", "name")) for name, find in lists.items()}


def _explorer_profiles(person: Person) -> list[dict[str, Any]]:
    # Imported late, so that commands start without the pipeline.
    from recommender.explorer.profiles import export

    return export(person)


EXPLORER = Holding("explorer_profiles", _explorer_profiles)
PROFILE = Holding("profile", _profile)
PEOPLE = Holding("people", _ties, move=ties.move)
EXPERIMENTS = Holding("experiments", upkeep.export, upkeep.erase)
TAGS = Holding("tags", following.export, move=following.move)
SEARCHES = Holding("searches", clicks.export, clicks.erase)
LINKS = Holding("links", own_links.export)
