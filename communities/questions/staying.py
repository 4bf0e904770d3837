"""Do those who join from a recommendation stay, take part, and like it?"""

from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from communities.models import CATALOGUE, Community, Membership, Post, SurveyAnswer
from communities.questions.findings import FEW, Finding, share
from recommender.models import Feedback, Taste
from recommender.models.feedback import VIEW

PERIODS = (7, 30)
WINDOW = timedelta(days=180)
GROUPS = {True: "recommended", False: "other"}


def staying() -> list[Finding]:
    now = timezone.now()
    joins = Membership.objects.ever_counted().made_here()
    joins = joins.filter(joined__gt=now - WINDOW, community__in=Community.objects.listed())
    unwatched = Taste.objects.filter(
        person=OuterRef("person"), catalogue__key=CATALOGUE, implicit=False
    )
    active = _active_days(joins, now - WINDOW)
    outcomes: dict[tuple[str, bool], list[bool]] = {
        (f"{what}_{days}", prompted): []
        for what in ("member", "active")
        for days in PERIODS
        for prompted in GROUPS
    }
    rows = joins.values_list("person", "community", "prompted", "joined", "left", Exists(unwatched))
    for person, community, prompted, joined, left, opted_out in rows:
        for days in PERIODS:
            end = joined + timedelta(days=days)
            if end.date() >= now.date():
                continue
            stayed = left is None or left >= end
            outcomes[f"member_{days}", prompted].append(stayed)
            if not opted_out:
                came = any(0 <= (end.date() - day).days < 7 for day in active[person, community])
                outcomes[f"active_{days}", prompted].append(stayed and came)
    found = [
        share(measure, GROUPS[prompted], sum(each), len(each))
        for (measure, prompted), each in outcomes.items()
    ]
    return [*found, *map(_glad, GROUPS)]


def _active_days(joins: QuerySet[Any], since: datetime) -> dict[tuple[int, int], set[date]]:
    """By person and community: the days of their visits and posts."""
    days = defaultdict(set)
    people = joins.values("person")
    visits = Feedback.objects.filter(person__in=people, kind=VIEW, time__gt=since.timestamp() * 1e6)
    for person, item, time in visits.values_list("person", "item", "time").iterator():
        days[person, item].add(datetime.fromtimestamp(time / 1e6, UTC).date())
    posts = Post.objects.filter(author__in=people, created__gt=since)
    for person, item, created in posts.values_list("author", "topic__community", "created"):
        days[person, item].add(created.date())
    return days


def _glad(prompted: bool) -> Finding:
    """Answers count ten at a time, or watching the figure move would give the latest away."""
    answers = SurveyAnswer.objects.filter(prompted=prompted, glad__isnull=False).order_by("pk")
    given = list(answers.values_list("glad", flat=True))
    counted = given[: len(given) // FEW * FEW]
    return share("glad", GROUPS[prompted], counted.count(True), len(counted))
