"""The engine's tables, and the Domain through which a client describes its catalogue."""

from recommender.models.builds import Build, Job, Part
from recommender.models.catalogue import Catalogue, Category, Item
from recommender.models.domain import ANONYMOUS, DOMAINS, Domain, Signal, Viewer, domain_of
from recommender.models.people import SITE_REALM, Person

__all__ = [
    "ANONYMOUS",
    "DOMAINS",
    "SITE_REALM",
    "Build",
    "Catalogue",
    "Category",
    "Domain",
    "Item",
    "Job",
    "Part",
    "Person",
    "Signal",
    "Viewer",
    "domain_of",
]
