"""What the views of one community start with."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import gettext as _

from commons.content.languages import language_name
from communities import cards
from communities.models import Community, Membership
from recommender.errors import Unknown
from recommender.models import Viewer
from recommender.models.catalogue import categories_of
from recommender.sql import compiled


def find(request: HttpRequest, slug: str) -> Community:
    return Community.objects.find(Viewer.of(request.user), slug)


def header(request: HttpRequest, slug: str) -> dict[str, Any]:
    """The context of communities/layout.html."""
    viewer = Viewer.of(request.user)
    rows = _header(viewer.is_staff, person=viewer.person_id, slug=slug)
    if not rows:
        raise Unknown(_("There is no such community."))
    *row, text, language, archived, role = rows[0]
    (card,) = cards.from_rows([tuple(row)])
    return {
        "card": card,
        "text": text,
        "language": language and {"code": language, "name": language_name(language)},
        "categories": categories_of(card["id"]),
        "archived": archived,
        "is_member": role is not None,
        "is_manager": viewer.is_staff or role in (Membership.Role.MODERATOR, Membership.Role.OWNER),
        "is_owner": viewer.is_staff or role == Membership.Role.OWNER,
    }


@compiled
def _header(is_staff: bool, *, person: int | None, slug: str) -> QuerySet[Any, Any]:
    viewer = Viewer(person, is_staff)
    own = Membership.objects.current().of(viewer).filter(community=OuterRef("pk"))
    community = Community.objects.visible_to(viewer).filter(slug=slug)
    return cards.rows_for(
        community, viewer, "text", "language", "archived", Subquery(own.values("role"))
    )
