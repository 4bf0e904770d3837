"""A curated grid, suggestions that wait for its owner, and a month of traffic from other grids."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from commons.accounts.models import User
from communities.actions import curating
from communities.models import CATALOGUE, Community, Membership, Suggestion
from recommender.builds.actions import rebuild_and_wait
from recommender.models import ANONYMOUS, Event
from recommender.serving import Query, attribution, recommend
from socialsite.demo.accounts import SHOWCASE
from socialsite.demo.record import Record

NOTES = ["Half of us are in there anyway.", "They run the best evenings for beginners.", ""]


def add_grids(record: Record, random: np.random.Generator) -> None:
    rebuild_and_wait(CATALOGUE, ["related"])
    showcase, owner = Community.objects.get(key=SHOWCASE), User.objects.get(username="owner")
    (grid,) = recommend(Query(CATALOGUE, ANONYMOUS, [SHOWCASE], limit=30))
    near = curating.listed_among(card.item["id"] for card in grid.cards)
    members = list(
        showcase.memberships.counted().filter(role=Membership.Role.MEMBER).order_by("pk")
    )
    with transaction.atomic():
        curating.pin(owner, showcase, near[4])
        curating.remove(owner, showcase, near[9])
        for related, member, note in zip(near[14:], members, NOTES, strict=False):
            Suggestion.objects.get_or_create(
                {"note": note}, community=showcase, related=related, person=member.person
            )
        _add_traffic(showcase, near, members, random)


def _add_traffic(
    showcase: Community,
    near: list[Community],
    members: list[Membership],
    random: np.random.Generator,
) -> None:
    for grid in recommend(Query(CATALOGUE, ANONYMOUS, [other.key for other in near])):
        shown = [card.item["id"] for card in grid.cards]
        if showcase.pk not in shown:
            continue
        views = int(random.integers(40, 400))
        clicks = int(random.binomial(views, 0.2 / (1 + shown.index(showcase.pk)) ** 0.5))
        days = attribution.today() - random.integers(attribution.KEPT_DAYS // 2, size=views)
        Event.objects.bulk_create(
            (
                Event(item=showcase, place_id=grid.subject.id, day=day, kind=kind, visitor=2 * n)
                for kind, count in ((Event.Kind.VIEW, views), (Event.Kind.CLICK, clicks))
                for n, day in enumerate(days[:count].tolist())
            ),
            ignore_conflicts=True,
        )
        for _ in range(min(len(members), random.binomial(clicks, 0.25))):
            joined = timezone.now() - timedelta(days=int(random.integers(14)))
            Membership.objects.filter(pk=members.pop().pk).update(
                via=grid.subject.id, joined=joined
            )
