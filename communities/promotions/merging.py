from django.db.models import F

from communities.models import Community
from communities.promotions.models import Budget


def merge(duplicate: Community, survivor: Community) -> None:
    """Credits add up. Where both bid on a keyword, the survivor's bid stands."""
    duplicate.bids.filter(keyword__in=survivor.bids.values("keyword")).delete()
    duplicate.bids.update(community=survivor)
    if theirs := Budget.objects.select_for_update().filter(community=duplicate).first():
        Budget.objects.get_or_create(community=survivor)
        Budget.objects.filter(community=survivor).update(
            credits=F("credits") + theirs.credits, spent=F("spent") + theirs.spent
        )
        theirs.delete()
