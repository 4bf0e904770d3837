"""What the views of one community start with."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.translation import get_language

from commons.content.languages import language_name
from communities import cards
from communities.models import CATALOGUE, Community, Membership, Rating
from communities.models.community import page_of
from communities.models.rating import FEW, shown_average
from communities.people import friends_for_header
from communities.questions.survey import to_ask_about
from communities.stars import star_buttons
from recommender.errors import Moved
from recommender.models import Taste, Viewer
from recommender.models.catalogue import categories_of
from recommender.sql import compiled


def find(request: HttpRequest, slug: str) -> Community:
    return Community.objects.find(Viewer.of(request.user), slug)


def header(request: HttpRequest, slug: str) -> dict[str, Any]:
    """The context of communities/layout.html. A merged community redirects to its survivor."""
    viewer = Viewer.of(request.user)
    rows = _header(viewer.is_staff, person=viewer.person_id, slug=slug)
    if not rows:
        survivor = find(request, slug).get_absolute_url()
        raise Moved(request.get_full_path().replace(page_of(slug), survivor, 1))
    *row, role, hidden, stars, rates, opted_out, is_askable = rows[0]
    *row, text, tag_words, language, rating_count, rating_total = row
    (card,) = cards.from_rows([tuple(row)])
    is_public = card["visibility"] != Community.Visibility.PRIVATE
    return {
        "card": card,
        "text": text,
        "is_tagged": bool(tag_words),
        "language": language and {"code": language, "name": language_name(language)},
        "categories": categories_of(card["id"]),
        "friends": friends_for_header(viewer.person_id, card["id"]),
        "archived": card["archived"],
        "rating_count": rating_count,
        "average": shown_average(rating_count, rating_total),
        "own_stars": stars,
        "star_buttons": star_buttons(stars, get_language()),
        "role": role,
        "is_hidden": hidden,
        # Whether this visit and its length may be recorded.
        "is_noticed": bool(viewer.person_id) and is_public and not (hidden or opted_out),
        "is_predictable": rates and stars is None and is_public and rating_count >= FEW,
        "is_askable": is_askable,
        "is_member": role is not None,
        "is_manager": viewer.is_staff or role in (Membership.Role.MODERATOR, Membership.Role.OWNER),
        "is_owner": viewer.is_staff or role == Membership.Role.OWNER,
    }


@compiled
def _header(is_staff: bool, *, person: int | None, slug: str) -> QuerySet[Any, Any]:
    viewer = Viewer(person, is_staff)
    own = Membership.objects.of(viewer).filter(community=OuterRef("pk"))
    rating = Rating.objects.filter(person=person, community=OuterRef("pk"))
    community = Community.objects.visible_to(viewer).filter(slug=slug)
    return cards.rows_for(
        community,
        viewer,
        "text",
        "tag_words",
        "language",
        "rating_count",
        "rating_total",
        Subquery(own.current().values("role")),
        Subquery(own.values("hidden")),
        Subquery(rating.values("stars")),
        Exists(Rating.objects.filter(person=person)),
        Exists(Taste.objects.filter(person=person, catalogue__key=CATALOGUE, implicit=False)),
        Exists(to_ask_about(person).filter(community=OuterRef("pk"))),
    )
