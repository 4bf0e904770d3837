"""The engine's tables, and the Domain through which a client describes its catalogue."""

from recommender.models.builds import Build, Job, Part
from recommender.models.catalogue import Catalogue, Category, Item
from recommender.models.curation import Choice, Curation, Edit, Refusal
from recommender.models.domain import ANONYMOUS, DOMAINS, Domain, Signal, Viewer, domain_of
from recommender.models.events import Event
from recommender.models.people import (
    SITE_REALM,
    Alias,
    Block,
    FriendRequest,
    Friendship,
    Person,
    Tombstone,
)

__all__ = [
    "ANONYMOUS",
    "DOMAINS",
    "SITE_REALM",
    "Alias",
    "Block",
    "Build",
    "Catalogue",
    "Category",
    "Choice",
    "Curation",
    "Domain",
    "Edit",
    "Event",
    "FriendRequest",
    "Friendship",
    "Item",
    "Job",
    "Part",
    "Person",
    "Refusal",
    "Signal",
    "Tombstone",
    "Viewer",
    "domain_of",
]
