"""Finding communities by their words."""

from typing import Any

from django.db.models import Q

from communities import cards
from communities.models import Community
from recommender.models import Viewer


def find_communities(viewer: Viewer, text: str, limit: int) -> list[dict[str, Any]]:
    """The cards of the listed communities that hold every word of `text`, best first."""
    words = text.replace("\0", " ").split()[:8]
    found = Community.objects.listed().filter(*(Q(title__icontains=word) for word in words))
    return cards.from_rows(cards.rows_for(found.order_by("-size"), viewer)[:limit]) if words else []
