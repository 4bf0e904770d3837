"""What owners and moderators do to their community's grid."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.models import CATALOGUE, Community
from communities.permissions import require_active, require_manager
from recommender.errors import Refused
from recommender.models import Viewer
from recommender.serving import Query, curation, recommend
from recommender.serving.curation import Curated
from recommender.serving.filters import refusing_places
from recommender.sql import Among


def pin(actor: User, community: Community, related: Community) -> None:
    """Keep `related` in the grid across rebuilds, after what is pinned already."""
    with _editing(actor, community) as now:
        require_showable(community, [related])
        if related.pk not in now.pinned:
            wanted = replace(now.without(related.pk), pinned=[*now.pinned, related.pk])
            curation.change(community, wanted, by=actor.person, action="pin", related=related)


def remove(actor: User, community: Community, related: Community) -> None:
    """Keep `related` out of the grid across rebuilds."""
    with _editing(actor, community) as now:
        if related.pk not in now.removed:
            wanted = replace(now.without(related.pk), removed=[*now.removed, related.pk])
            curation.change(community, wanted, by=actor.person, action="remove", related=related)


def release(actor: User, community: Community, related: Community) -> None:
    """Leave `related` to the measure again, whether it was pinned or removed."""
    with _editing(actor, community) as now:
        action = "unpin" if related.pk in now.pinned else "restore"
        wanted = now.without(related.pk)
        curation.change(community, wanted, by=actor.person, action=action, related=related)


def move(actor: User, community: Community, related: Community, position: int) -> None:
    """Put `related` at this position, from 0. That pins it and whatever comes before it."""
    with _editing(actor, community) as now:
        require_showable(community, [related])
        limit = min(position, curation.MAX_PINNED) + 1
        (grid,) = recommend(Query(CATALOGUE, Viewer.of(actor), [community.key], limit=limit))
        others = [card.item["id"] for card in grid.cards if card.item["id"] != related.pk]
        pinned = list(dict.fromkeys([*others[:position], related.pk, *now.pinned]))
        wanted = replace(now.without(related.pk), pinned=pinned)
        curation.change(community, wanted, by=actor.person, action="move", related=related)


def choose_method(actor: User, community: Community, measure: str, dial: float | None) -> None:
    """What viewers get until they choose for themselves."""
    with _editing(actor, community) as now:
        wanted = replace(now, measure=measure, dial=dial)
        curation.change(community, wanted, by=actor.person, action="method")


def switch(actor: User, community: Community, *, off: bool) -> None:
    with _editing(actor, community) as now:
        action = "off" if off else "on"
        curation.change(community, replace(now, off=off), by=actor.person, action=action)


def set_all(
    actor: User, community: Community, pinned: Sequence[Community], removed: Sequence[Community]
) -> None:
    """Replace both lists.

    Choices about communities that are not listed just now are kept: the actor cannot see them.
    """
    with _editing(actor, community) as now:
        require_showable(community, [other for other in pinned if other.pk not in now.pinned])
        seen = {other.pk for other in listed_among(now.pinned + now.removed)}
        wanted = replace(
            now,
            pinned=[other.pk for other in pinned] + [pk for pk in now.pinned if pk not in seen],
            removed=[other.pk for other in removed] + [pk for pk in now.removed if pk not in seen],
        )
        curation.change(community, wanted, by=actor.person, action="replace")


def undo(actor: User, community: Community, edit_id: int) -> None:
    with _editing(actor, community):
        curation.undo(community, edit_id, by=actor.person)


def require_showable(community: Community, others: Sequence[Community]) -> None:
    ids = [other.pk for other in others]
    listed, refusing = listed_among(ids), refusing_places(ids, [community.pk])
    for other in others:
        if other == community:
            raise Refused(_("A community cannot be on its own grid."))
        if other not in listed:
            raise Refused(_("A private or archived community appears in no grid."))
        if other.pk in refusing:
            raise Refused(_("%(name)s does not want to be listed here.") % {"name": other})


def listed_among(ids: Iterable[int]) -> list[Community]:
    """Those of the communities that may be named to anyone, in the order given."""
    ids = list(ids)
    found = {other.pk: other for other in Community.objects.listed().filter(pk__in=Among(ids))}
    return [found[pk] for pk in ids if pk in found]


@contextmanager
def _editing(actor: User, community: Community) -> Iterator[Curated]:
    with transaction.atomic():
        community = Community.objects.lock(community)
        require_manager(actor, community)
        require_active(community)
        yield curation.current(community)
