"""What a community's managers can read about grids: their own edits, and where they are shown."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from commons.accounts.models import User
from communities.actions.curating import listed_among
from communities.domain import DOMAIN
from communities.models import Community
from communities.permissions import require_manager
from recommender.models import Edit, Person, Viewer
from recommender.serving.attribution import KEPT_DAYS
from recommender.serving.places import Place, places_of

WORDING = {
    "pin": gettext_noop("Pinned %(name)s"),
    "unpin": gettext_noop("Unpinned %(name)s"),
    "remove": gettext_noop("Removed %(name)s"),
    "restore": gettext_noop("Restored %(name)s"),
    "move": gettext_noop("Moved %(name)s"),
    "method": gettext_noop("Changed the measure or the dial"),
    "off": gettext_noop("Switched the grid off"),
    "on": gettext_noop("Switched the grid on"),
    "replace": gettext_noop("Replaced the choices through the API"),
    "undo": gettext_noop("Undid a change"),
}


class Entry(NamedTuple):
    id: int
    time: datetime
    person: Person | None
    action: str
    text: str
    undone: bool


def edits(actor: User, community: Community) -> QuerySet[Edit]:
    require_manager(actor, community)
    return community.edits.select_related("person").defer("before").order_by("-pk")


def described(rows: Iterable[Edit]) -> list[Entry]:
    """In words that name no community which has since gone private."""
    rows = list(rows)
    names = {c.pk: c.title for c in listed_among(row.related_id or 0 for row in rows)}
    unnamed = _("a community that is no longer listed")
    return [
        Entry(
            row.pk,
            row.created,
            row.person,
            row.action,
            _(WORDING[row.action]) % {"name": names.get(row.related_id or 0, unnamed)},
            row.undone,
        )
        for row in rows
    ]


def places(actor: User, community: Community) -> list[Place]:
    """A join counts for as long as the membership does: once, and not while it is hidden."""
    require_manager(actor, community)
    since = timezone.now() - timedelta(days=KEPT_DAYS)
    referred = community.memberships.counted().filter(via__isnull=False, joined__gt=since)
    joins = dict(referred.values_list("via").annotate(n=Count("*")))
    return places_of(DOMAIN, community, Viewer.of(actor), joins)
