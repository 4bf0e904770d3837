"""What a community's owners see of their promotions. Never a rival's bid."""

from typing import Any

from commons.accounts.models import User
from communities.models import Community
from communities.permissions import require_owner
from communities.promotions import auction
from communities.promotions.models import Budget


def standing(actor: User, community: Community) -> dict[str, Any]:
    require_owner(actor, community)
    budget = Budget.objects.filter(community=community).first() or Budget()
    bids = list(community.bids.order_by("keyword").values("pk", "keyword", "amount", "clicks"))
    contested = auction.funded().filter(keyword__in=community.bids.values("keyword"))
    ranked: dict[str, list[int]] = {}
    for keyword, pk in contested.order_by("-offer", "pk").values_list("keyword", "pk"):
        ranked.setdefault(keyword, []).append(pk)
    shown = {pk for pks in ranked.values() for pk in pks[: auction.SHOWN]}
    return {
        "credits": budget.credits,
        "spent": budget.spent,
        "bids": [{**bid, "shown": bid["pk"] in shown} for bid in bids],
    }
