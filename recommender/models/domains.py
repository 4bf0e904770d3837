"""Finding a catalogue's Domain: one that a client registered, or the plain one of any other."""

import json
import re
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from recommender.errors import Refused, Unknown
from recommender.models.catalogue import Catalogue, Item
from recommender.models.domain import Domain
from recommender.sql import compiled

DOMAINS: dict[str, Domain] = {}
# For the site's own catalogues, whether or not they are installed.
RESERVED = ("communities", "courses")
# Starts the realm of a catalogue whose people are its own.
OWN_REALM = "catalogue:"


def domain_of(key: str, *, may_be_new: bool = False) -> Domain:
    if key in DOMAINS:
        return DOMAINS[key]
    well_formed = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}", key)
    if well_formed and (settings := _settings(key=key)):
        return _plain(key, *settings[0])
    if not may_be_new or key in RESERVED:
        raise Unknown(_("There is no catalogue “%(key)s”.") % {"key": key})
    if not well_formed:
        raise Refused(_("A catalogue’s name is up to 50 letters, digits, “-” and “_”."))
    return _plain(key, None, None, "{}")


@compiled
def _settings(*, key: str) -> QuerySet[Any, Any]:
    kinds = Cast("kinds", TextField())
    return Catalogue.objects.filter(key=key).values_list("scale_low", "scale_high", kinds)


@lru_cache(maxsize=1024)
def _plain(key: str, low: float | None, high: float | None, kinds: str) -> Domain:
    """Its signals are the engine's own feedback and ratings, and its people are its own."""

    def listed() -> QuerySet[Item]:
        # Given a join, SQLite would walk the whole catalogue to find a few items by their ids.
        own = Item.objects.filter(catalogue__in=Catalogue.objects.filter(key=key))
        return own.exclude(visibility=Item.Visibility.PRIVATE)

    return Domain(
        key=key,
        realm=OWN_REALM + key,
        listed=listed,
        visible_to=lambda viewer: listed(),
        scale=None if low is None or high is None else (low, high),
        weights=json.loads(kinds),
        # Whoever looks at a product's page has, as a rule, not bought that product.
        any_join_counts=True,
        overlap_reason=lambda count: (
            ngettext("%d person chose both", "%d people chose both", count) % count
        ),
    )
