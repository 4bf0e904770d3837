"""The engine's tables, and the Domain through which a client describes its catalogue."""

from recommender.models.builds import Build, Job, Part
from recommender.models.catalogue import Catalogue, Category, Item
from recommender.models.clicks import ClickCount, SearchClick, SearchQuery
from recommender.models.curation import Choice, Curation, Edit, Refusal
from recommender.models.domain import ANONYMOUS, Domain, LinkSignal, Signal, Viewer
from recommender.models.domains import DOMAINS, domain_of
from recommender.models.events import Event
from recommender.models.experiments import Click, Experiment, Impression
from recommender.models.feedback import Feedback, Rating, Taste
from recommender.models.keys import CatalogueKey
from recommender.models.likeness import Likeness
from recommender.models.links import Answer, Link, Seed
from recommender.models.people import (
    SITE_REALM,
    Alias,
    Block,
    FriendRequest,
    Friendship,
    Person,
    Tombstone,
)
from recommender.models.profiles import Profile
from recommender.models.spam import Post, Verdict
from recommender.models.tags import BarredTag, ItemTag, Tag, Tagging
from recommender.models.uploads import Upload
from recommender.models.usage import Usage
from recommender.models.workflows import WorkflowVersion

__all__ = [
    "ANONYMOUS",
    "DOMAINS",
    "SITE_REALM",
    "Alias",
    "Answer",
    "BarredTag",
    "Block",
    "Build",
    "Catalogue",
    "CatalogueKey",
    "Category",
    "Choice",
    "Click",
    "ClickCount",
    "Curation",
    "Domain",
    "Edit",
    "Event",
    "Experiment",
    "Feedback",
    "FriendRequest",
    "Friendship",
    "Impression",
    "Item",
    "ItemTag",
    "Job",
    "Likeness",
    "Link",
    "LinkSignal",
    "Part",
    "Person",
    "Post",
    "Profile",
    "Rating",
    "Refusal",
    "SearchClick",
    "SearchQuery",
    "Seed",
    "Signal",
    "Tag",
    "Tagging",
    "Taste",
    "Tombstone",
    "Upload",
    "Usage",
    "Verdict",
    "Viewer",
    "WorkflowVersion",
    "domain_of",
]
