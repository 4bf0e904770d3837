"""Creating a community, editing what describes it, and archiving it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from commons.accounts.models import User
from commons.content.pictures import delete_picture, store_picture
from communities import newcomers
from communities.actions.admission import settle_waiting
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.permissions import require_active, require_owner
from communities.slugs import new_key
from recommender.builds.actions import forget
from recommender.models import Category, Item


@transaction.atomic
def create(actor: User, title: str, **details: Any) -> Community:
    """The actor becomes its owner. `details` are those of `edit`."""
    newcomers.allow_community(actor)
    key = new_key(title)
    community = Community.objects.create(
        catalogue=DOMAIN.catalogue(),
        key=key,
        slug=key,
        title=title,
        size=1,
        visibility=details.get("visibility", Item.Visibility.PUBLIC),
    )
    community.memberships.create(
        person=actor.person, role=Membership.Role.OWNER, joined=timezone.now(), edited=True
    )
    DOMAIN.mark_changed()
    return edit(actor, community, **details)


@transaction.atomic
def edit(
    actor: User, community: Community, categories: Sequence[str] | None = None, **fields: str
) -> Community:
    """Set any of title, text, language, visibility and categories. Imports then leave them be."""
    community = Community.objects.lock(community)
    require_owner(actor, community)
    require_active(community)
    changed = {name for name, value in fields.items() if getattr(community, name) != value}
    if "visibility" in changed:
        # Before the other fields, so that those who are turned away do not learn a new name.
        community.visibility = fields["visibility"]
        settle_waiting(community)
    for name in changed:
        setattr(community, name, fields[name])
    if categories is not None and _categorise(community, categories):
        changed.add("categories")
    if changed:
        community.edited = sorted({*community.edited, *changed})
        community.save(update_fields=["edited", *changed - {"categories"}])
        DOMAIN.mark_changed()
    if "visibility" in changed and community.visibility == Item.Visibility.PRIVATE:
        forget(DOMAIN.key)
    return community


@transaction.atomic
def set_picture(actor: User, community: Community, picture: bytes | None) -> Community:
    """`picture` is what a PictureField cleaned to. None brings back the generated tile."""
    community = Community.objects.lock(community)
    require_owner(actor, community)
    require_active(community)
    delete_picture(community.picture)
    community.picture = store_picture(picture) if picture else ""
    community.save(update_fields=["picture"])
    return community


@transaction.atomic
def set_archived(actor: User, community: Community, archived: bool) -> Community:
    """An archived community can still be read at its address, but is in no list."""
    community = Community.objects.lock(community)
    require_owner(actor, community)
    community.archived = archived
    community.save(update_fields=["archived"])
    settle_waiting(community)
    DOMAIN.mark_changed()
    return community


def _categorise(community: Community, names: Sequence[str]) -> bool:
    """Returns whether anything changed. The order is kept, since cards show the first."""
    wanted = dict.fromkeys(Category.objects.named(community.catalogue_id, name) for name in names)
    if [category.name for category in wanted] == community.category_names():
        return False
    community.categories.clear()
    for category in wanted:
        community.categories.add(category)
    return True
