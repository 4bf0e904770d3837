"""Choosing another community by searching for it."""

from typing import Any

from django.http import HttpRequest

from communities.finding import find_communities
from communities.models import Community
from communities.views.lookup import find
from recommender.models import Viewer

OFFERED = 6


def picker(request: HttpRequest, community: Community) -> dict[str, Any]:
    """The context of communities/picker.html, which offers any listed community but this one."""
    text = request.GET.get("q", "").strip()
    found = find_communities(Viewer.of(request.user), text, OFFERED + 1) if text else []
    return {"q": text, "found": [card for card in found if card["id"] != community.pk][:OFFERED]}


def picked(request: HttpRequest) -> Community:
    """The community that a form names as `related`."""
    return find(request, request.POST.get("related", "").replace("\0", ""))
