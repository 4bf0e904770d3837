"""Made-up traffic, joins and answers for the reports on open questions."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import numpy as np
from django.db import transaction
from django.utils import timezone

from commons.accounts.models import User
from communities.models import CATALOGUE, Community, Membership, SurveyAnswer
from communities.questions import survey
from recommender import sql
from recommender.models import Event, Feedback, Likeness
from recommender.models.feedback import VIEW
from recommender.serving import attribution
from socialsite.demo.accounts import SHOWCASE
from socialsite.demo.record import Record

CAST = ("staff", "owner", "member", "student", "teacher")
JOINERS, VISITORS, OPENED, WEEKS = 600, 1000, 8, 26


@transaction.atomic
def add_questions(record: Record, random: np.random.Generator) -> None:
    if SurveyAnswer.objects.exists():
        return
    survey.switch(User.objects.get(username="staff"), True)
    crowd = User.objects.exclude(username__in=CAST).values("person")
    theirs = Membership.objects.counted().filter(person__in=crowd, via=None).order_by("pk")
    _add_stays(theirs.filter(joined__gt=timezone.now() - timedelta(days=180)), random)
    _add_clicks(theirs, random)
    latest = Likeness.objects.filter(catalogue__key=CATALOGUE).latest("day")
    Likeness.objects.bulk_create(
        (
            Likeness(
                catalogue_id=latest.catalogue_id,
                day=latest.day - timedelta(weeks=week),
                value=latest.value * (1 - week / 150 + random.normal(0, 0.01)),
                margin=latest.margin,
            )
            for week in range(1, WEEKS)
        ),
        ignore_conflicts=True,
    )


@transaction.atomic
def make_survey_due(record: Record, random: np.random.Generator) -> None:
    """`member` joined on the site a week or two ago, and is asked on each of those pages."""
    member, now = User.objects.get(username="member"), timezone.now()
    User.objects.filter(pk=member.pk).update(date_joined=now - survey.ASKED_UNTIL)
    theirs = Membership.objects.counted().filter(person=member.person_id)
    for each in theirs.order_by("pk"):
        joined = now - survey.ASKED_FROM * random.uniform(1, 2)
        theirs.filter(pk=each.pk).update(joined=joined, edited=True)


def _add_stays(memberships: Any, random: np.random.Generator) -> None:
    """Some joins become ones made on the site, and others are added that have since ended."""
    made, now = list(memberships[:JOINERS]), timezone.now()
    led = {each.pk for each in made if random.random() < 0.4}
    Membership.objects.filter(pk__in=[each.pk for each in made]).update(edited=True)
    Membership.objects.filter(pk__in=led).update(prompted=True)
    communities = list(Community.objects.listed().order_by("pk").values_list("pk", flat=True))
    ended, visits, answers = [], [], {}
    for each in made:
        prompted = each.pk in led
        left = each.joined + timedelta(days=random.exponential(15))
        if left < now and random.random() < 0.2:
            same = {"person_id": each.person_id, "joined": each.joined, "prompted": prompted}
            gone = {"state": Membership.State.LEFT, "left": left, "edited": True}
            ended.append(Membership(community_id=int(random.choice(communities)), **same, **gone))
        for days, chance in ((3, 0.45 if prompted else 0.65), (27, 0.3)):
            then = each.joined + timedelta(days=days)
            if then < now and random.random() < chance:
                visit = {"kind": VIEW, "value": 1, "time": int(then.timestamp()) * 1_000_000}
                visits.append(
                    Feedback(person_id=each.person_id, item_id=each.community_id, **visit)
                )
        glad = random.random() < 0.8
        answers[each.person_id] = SurveyAnswer(
            person_id=each.person_id, prompted=prompted, glad=glad
        )
    Membership.objects.bulk_create(ended, ignore_conflicts=True)
    Feedback.objects.bulk_create(visits, ignore_conflicts=True)
    SurveyAnswer.objects.bulk_create(answers.values())


def _add_clicks(memberships: Any, random: np.random.Generator) -> None:
    """People see the largest communities on one grid. Those who did join lately came that way."""
    place = Community.objects.get(key=SHOWCASE).pk
    largest = Community.objects.listed().exclude(pk=place).order_by("-size", "pk")
    items = list(largest.values_list("pk", flat=True)[:OPENED])
    day = attribution.today() - attribution.KEPT_DAYS + 5
    people = sorted(set(memberships.values_list("person", flat=True)))[:VISITORS]
    theirs = memberships.filter(community__in=items, person__lte=people[-1])
    recent = theirs.filter(joined__date__gte=attribution.date_of(day))
    joins = set(recent.values_list("person", "community"))
    Membership.objects.filter(pk__in=list(recent.values_list("pk", flat=True))).update(via=place)

    def events() -> Iterator[tuple[Any, ...]]:
        for person in people:
            visitor = attribution.visitor_for(person)
            for position, item in enumerate(random.permutation(items).tolist()):
                pinned = random.random() < 0.5 / (1 + position)
                card = (item, day, place, visitor)
                yield *card, Event.Kind.VIEW.value, int(pinned), position
                if (person, item) in joins or random.random() < (0.3 + 0.1 * pinned) / (
                    1 + position
                ):
                    yield *card, Event.Kind.CLICK.value, None, None

    columns = ("item_id", "day", "place_id", "visitor", "kind", "source", "position")
    sql.insert(Event, dict(zip(columns, zip(*events(), strict=True), strict=True)))
