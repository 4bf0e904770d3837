"""How many searches had a placement, and what matching through rewrites added."""

from typing import NamedTuple

from django.db.models import Sum

from commons.accounts.models import User
from commons.site.permissions import require_staff
from communities.promotions.models import Tally
from recommender.serving.attribution import today

DAYS = 30


class Way(NamedTuple):
    searches: int = 0
    clicks: int = 0
    credits: int = 0
    # Its share of all searches.
    coverage: float = 0


class Report(NamedTuple):
    searches: int
    by_keyword: Way
    by_rewrite: Way


def report(actor: User) -> Report:
    require_staff(actor)
    recent = Tally.objects.filter(day__gt=today() - DAYS).values_list("match")
    sums = recent.annotate(Sum("searches"), Sum("clicks"), Sum("credits"))
    total = sum(row[1] for row in sums)
    ways = {m: Way(n, clicks, credits, n / (total or 1)) for m, n, clicks, credits in sums}
    return Report(total, *(ways.get(m, Way()) for m in (Tally.Match.KEYWORD, Tally.Match.REWRITE)))
