"""Promotions switched on, with a few bids and a generated week of searches."""

import numpy as np
from django.db import transaction
from django.db.models import F

from commons.accounts.models import User
from communities.domain import DOMAIN
from communities.models import Community
from communities.promotions import actions
from communities.promotions.models import Bid, Budget, Tally
from recommender.search.items import find_ids
from recommender.serving.attribution import today
from socialsite.demo.accounts import SHOWCASE
from socialsite.demo.record import Record

# Each keyword, and a word of the communities that bid on it.
KEYWORDS = {"programming": "python", "hiking": "hik", "photography": "photo"}
# For each way of matching: a day's searches, and the share of them with a click.
TRAFFIC = {
    Tally.Match.NONE: (300, 0),
    Tally.Match.KEYWORD: (40, 0.1),
    Tally.Match.REWRITE: (25, 0.08),
}
PRICE = 2


@transaction.atomic
def add_promotions(record: Record, random: np.random.Generator) -> None:
    staff = User.objects.get(username="staff")
    actions.switch(staff, True)
    for keyword, word in KEYWORDS.items():
        for community in Community.objects.filter(pk__in=find_ids(DOMAIN, word, 3, {})):
            actions.grant(staff, community, 200, receipt="demo")
            amount = 8 if community.key == SHOWCASE else int(random.integers(2, 7))
            actions.bid(staff, community, keyword, amount)
    bids = list(Bid.objects.order_by("pk"))
    for day in range(today() - 7, today()):
        for match, (mean, share) in TRAFFIC.items():
            searches = int(random.poisson(mean))
            clicks = int(random.binomial(searches, share))
            counts = {"searches": searches, "clicks": clicks, "credits": PRICE * clicks}
            if Tally.objects.get_or_create(counts, day=day, match=match)[1]:
                for index in random.integers(len(bids), size=clicks).tolist():
                    _charge(bids[index])


def _charge(bid: Bid) -> None:
    Bid.objects.filter(pk=bid.pk).update(clicks=F("clicks") + 1)
    budget = Budget.objects.filter(community=bid.community_id)
    budget.update(credits=F("credits") - PRICE, spent=F("spent") + PRICE)
