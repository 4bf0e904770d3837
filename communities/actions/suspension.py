"""What a suspension from the site, or its end, means for people's communities."""

from collections.abc import Sequence

from django.db import transaction

from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.models.community import recount
from recommender.builds.actions import forget
from recommender.sql import Among

# Each batch holds the write lock by itself, so that pages get their turn.
BATCH = 50


def recount_for(people: Sequence[int], suspended: bool) -> None:
    joined = Membership.objects.current().filter(person__in=Among(people)).order_by("community")
    ids = list(joined.values_list("community", flat=True).distinct())
    for start in range(0, len(ids), BATCH):
        with transaction.atomic():
            batch = Community.objects.filter(pk__in=ids[start : start + BATCH]).order_by("pk")
            recount([community.pk for community in batch.select_for_update(no_key=True)])
    if ids and suspended:
        forget(DOMAIN.key)
    elif ids:
        DOMAIN.mark_changed()
