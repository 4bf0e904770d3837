"""Keeping experiments' rows few, and a person's own among them."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from recommender.experiments.results import grouped, totals_of
from recommender.models import Click, Experiment, Impression, Item, Person
from recommender.serving.attribution import KEPT_DAYS, date_of, today, visitor_for
from recommender.sql import Among

# Few enough to hold the lock briefly.
BATCH = 20_000


def roll_up() -> None:
    """Add up impressions once no reload can repeat them, and clicks a month after the stop."""
    old = Impression.objects.filter(day__lt=today() - 1)
    if first := old.values_list("experiment", flat=True)[:1]:
        _add_up(first[0], old)
    over = Experiment.objects.filter(stopped__lt=timezone.now() - timedelta(days=KEPT_DAYS))
    for experiment in over.filter(totals__isnull=True):
        experiment.totals = totals_of(experiment)
        experiment.save(update_fields=["totals"])
    spent = Click.objects.filter(experiment__in=over.filter(totals__isnull=False))
    if ids := list(spent.values_list("pk", flat=True)[:BATCH]):
        Click.objects.filter(pk__in=Among(ids)).delete()


@transaction.atomic
def _add_up(experiment_id: int, old: QuerySet[Impression]) -> None:
    experiment = Experiment.objects.select_for_update().get(pk=experiment_id)
    ids = list(old.filter(experiment=experiment).values_list("pk", flat=True)[:BATCH])
    batch, counts = Impression.objects.filter(pk__in=Among(ids)), Counter[tuple[int, ...]]()
    for *page, count in [*experiment.shown, *grouped(batch)]:
        counts[tuple(page)] += count
    experiment.shown = [[*page, count] for page, count in counts.items()]
    experiment.save(update_fields=["shown"])
    batch.delete()


def export(person: Person) -> dict[str, Any]:
    """Without the arms, which would tell them how to sway a test, or a private item's name."""
    impressions, clicks = _rows_of(person)
    named = Item.objects.exclude(visibility=Item.Visibility.PRIVATE)
    days = impressions.values_list("experiment__name", "day").distinct()
    return {
        "shown": [{"experiment": name, "day": date_of(day)} for name, day in days],
        "clicks": list(
            clicks.filter(item__in=named).values("experiment__name", "item__key", "joined")
        ),
    }


def erase(person: Person) -> None:
    for rows in _rows_of(person):
        rows.delete()


def _rows_of(person: Person) -> tuple[QuerySet[Impression], QuerySet[Click]]:
    # Naming the experiments lets the database use the indexes, which start with them.
    theirs = {"experiment__in": Experiment.objects.all(), "visitor": visitor_for(person.pk)}
    return Impression.objects.filter(**theirs), Click.objects.filter(**theirs)
