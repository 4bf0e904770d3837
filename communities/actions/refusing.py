"""Keeping one's own community off other grids."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.actions.curating import listed_among
from communities.domain import DOMAIN
from communities.models import Community
from communities.permissions import require_manager
from recommender.errors import Refused
from recommender.models import Category, Refusal
from recommender.serving.filters import categories_in_use


class Refusals(NamedTuple):
    everywhere: bool
    categories: Sequence[Category]
    places: Sequence[Community]


@transaction.atomic
def set_refusal(
    actor: User, community: Community, of: Community | Category | None, *, refused: bool
) -> None:
    """Refuse, or allow again, the grid of one community, those of a category or, with None, all."""
    require_manager(actor, Community.objects.lock(community))
    if of == community:
        raise Refused(_("A community is never on its own grid."))
    which = {
        "item_id": community.pk,
        "place_id": of.pk if isinstance(of, Community) else None,
        "category_id": of.pk if isinstance(of, Category) else None,
    }
    if refused:
        Refusal.objects.get_or_create(**which)
    else:
        Refusal.objects.filter(**which).delete()
    # A refused link counts for nothing.
    DOMAIN.mark_changed()


@transaction.atomic
def set_all(actor: User, community: Community, wanted: Refusals) -> None:
    """A refusal of a place that is not listed just now is kept: the actor cannot see it."""
    now = refusals_of(actor, Community.objects.lock(community))
    set_refusal(actor, community, None, refused=wanted.everywhere)
    had, wants = {*now.categories, *now.places}, {*wanted.categories, *wanted.places}
    for of in had ^ wants:
        set_refusal(actor, community, of, refused=of in wants)  # type: ignore[arg-type]


def refusals_of(actor: User, community: Community) -> Refusals:
    require_manager(actor, community)
    rows = list(community.refusals.select_related("category").order_by("pk"))
    return Refusals(
        everywhere=any(not row.place_id and not row.category_id for row in rows),
        categories=[row.category for row in rows if row.category],
        places=listed_among(row.place_id for row in rows if row.place_id),
    )


def category_named(community: Community, name: str) -> Category:
    """One that is in use or already refused. Any other could give away a private community's."""
    key = Category.key_of(name)
    refused = community.refusals.filter(category__isnull=False).values_list(
        "category__name", flat=True
    )
    if key not in map(Category.key_of, [*categories_in_use(DOMAIN), *refused]):
        raise Refused(_("There is no category “%(name)s”.") % {"name": name})
    return Category.objects.get(catalogue=community.catalogue_id, key=key)
