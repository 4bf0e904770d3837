"""A taste for the demo's accounts: ratings, and for `member` interests, visits and a dismissal."""

import numpy as np
from django.db import transaction

from commons.accounts.models import User
from communities.actions import ratings
from communities.models import Community, Membership
from communities.personal import actions
from recommender.models import Category, Feedback
from recommender.models.feedback import DWELL, VIEW
from recommender.serving.attribution import DAY, today
from socialsite.demo.record import Record

RATED = 5
DAYS_VISITED = 4


@transaction.atomic
def add_personal(record: Record, random: np.random.Generator) -> None:
    for user in User.objects.filter(username__in=("member", "owner", "staff")).order_by("pk"):
        for community in _joined(user)[:RATED]:
            ratings.rate(user, community, int(random.choice([3, 4, 5], p=[0.2, 0.4, 0.4])))

    member = User.objects.get(username="member")
    theirs = Category.objects.filter(items__in=_joined(member)).order_by("name").distinct()
    actions.change(member, interests=[category.name for category in theirs[:2]])
    strange = Community.objects.listed().exclude(
        pk__in=Membership.objects.filter(person=member.person_id).values("community")
    )
    strange = strange.order_by("-size", "pk")
    actions.set_dismissed(member, strange.exclude(categories__in=theirs)[0], True)
    Feedback.objects.bulk_create(
        (
            Feedback(
                person_id=member.person_id,
                item_id=community.pk,
                kind=kind,
                value=value,
                time=(today() - ago) * DAY * 1_000_000,
            )
            for community in (_joined(member)[0], strange.filter(categories__in=theirs)[0])
            for ago in range(1, DAYS_VISITED + 1)
            for kind, value in ((VIEW, 1), (DWELL, int(random.integers(40, 240))))
        ),
        ignore_conflicts=True,
    )


def _joined(user: User) -> list[Community]:
    joined = Membership.objects.counted().filter(person=user.person_id).values("community")
    return list(Community.objects.listed().filter(pk__in=joined).order_by("-size", "pk"))
