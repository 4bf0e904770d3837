"""What the engine needs to know about communities."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils.translation import get_language, ngettext

from communities.discussions.described import POSTS
from communities.imported_duplicates import surviving_keys
from communities.models import CATALOGUE, Community, Membership, Rating, Suggestion
from communities.models.community import page_of
from communities.models.membership import MembershipQuerySet
from communities.models.rating import FEW, STARS
from communities.slugs import slug_for_key
from recommender import sql
from recommender.models import SITE_REALM, Choice, Domain, Item, LinkSignal, Signal, Viewer
from recommender.models.people import suspended_people


def _card_fields(viewer: Viewer) -> Mapping[str, Any]:
    categories = Item.categories.through.objects.filter(item=OuterRef("pk")).order_by("pk")
    own = Membership.objects.of(viewer).filter(community=OuterRef("pk"))
    return {
        "slug": F("slug"),
        "picture": F("picture"),
        "visibility": F("visibility"),
        "archived": F("archived"),
        "category": Subquery(categories.values("category__name")[:1]),
        "standing": Subquery(own.values("state")),
    }


@lru_cache(maxsize=4096)
def _members_in_both(count: int, language: str) -> str:
    text = ngettext("%(count)s member is in both", "%(count)s members are in both", count)
    return text % {"count": intcomma(count)}


def _adopt(ids: Sequence[int], keys: Sequence[str]) -> None:
    sql.insert(Community, {"item_id": ids, "slug": [slug_for_key(key) for key in keys]})


def _picks() -> QuerySet[Choice]:
    shown = Choice.objects.filter(item__catalogue__key=CATALOGUE).exclude(item__curation__off=True)
    return shown.exclude(position=None)


def _accepted() -> QuerySet[Suggestion]:
    shown = Suggestion.objects.exclude(community__curation__off=True)
    return shown.filter(state=Suggestion.State.ACCEPTED).exclude(person__in=suspended_people())


def _open_memberships() -> MembershipQuerySet:
    return Membership.objects.current().filter(hidden=False)


def _open_ratings() -> QuerySet[Rating]:
    return Rating.objects.filter(Exists(_open_memberships().of_outer_row()))


DOMAIN = Domain(
    key=CATALOGUE,
    realm=SITE_REALM,
    listed=Community.objects.listed,
    visible_to=Community.objects.visible_to,
    memberships=Signal(
        Membership.objects.counted, "person", "community", "activity", "joined", "prompted"
    ),
    ratings=Signal(Rating.objects.counted, "person", "community", "stars", "rated"),
    holdings=Signal(Membership.objects.all, "person", "community"),
    links=(LinkSignal(_picks, "item", "related"), LinkSignal(_accepted, "community", "related")),
    posts=POSTS,
    conduct={
        "joins": Signal(_open_memberships, "person", "community", time="joined"),
        "ratings": Signal(_open_ratings, "person", "community", time="rated"),
    },
    scale=(STARS[0], STARS[-1]),
    min_raters=FEW,
    card_fields=_card_fields,
    url=lambda card: page_of(card["slug"]),
    overlap_reason=lambda count: _members_in_both(count, get_language()),
    adopt=_adopt,
    draws_variants=True,
    other_keys=surviving_keys,
)
