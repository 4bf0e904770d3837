"""A simulated experiment, and two with made-up traffic: one on layout, and one that is running."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from communities.models import CATALOGUE, Community
from recommender.algorithms.interleaving import NOBODY
from recommender.builds import jobs
from recommender.experiments import actions, simulations
from recommender.models import Click, Experiment, Impression, Viewer
from recommender.serving.attribution import today
from recommender.serving.query import GRID_SIZE
from recommender.serving.trials import ROW
from socialsite.demo.record import Record

STAFF = Viewer(None, is_staff=True)
VISITORS = 1500


def add_experiments(record: Record, random: np.random.Generator) -> None:
    job = simulations.recent(STAFF).first() or simulations.start(
        STAFF, CATALOGUE, ["l2", "l1"], visitors=2000, runs=3
    )
    jobs.run(job.pk)


@transaction.atomic
def add_traffic(record: Record, random: np.random.Generator) -> None:
    """Only those who sign up take part, so the grids of the demo's accounts stay as they are."""
    if Experiment.objects.exists():
        return
    layout = actions.start(
        STAFF, CATALOGUE, kind=Experiment.Kind.POSITION, name="Rows of cards (generated traffic)"
    )
    _add_visits(layout, random)
    _backdate(layout, started=28, stopped=14)
    name = "Balanced or close-knit (generated traffic)"
    methods = actions.start(STAFF, CATALOGUE, ["l2", "l1"], name=name, newcomers_only=True)
    _add_visits(methods, random)
    _backdate(methods, started=7)


def _backdate(experiment: Experiment, **days_ago: int) -> None:
    times = {field: timezone.now() - timedelta(days=days) for field, days in days_ago.items()}
    Experiment.objects.filter(pk=experiment.pk).update(**times)


def _add_visits(experiment: Experiment, random: np.random.Generator) -> None:
    """Each visitor sees one grid. They favour its first cards, and the first method's."""
    largest = Community.objects.listed().order_by("-size", "pk").values_list("pk", flat=True)
    place, *items = largest[: GRID_SIZE + 1]
    is_layout = experiment.kind == Experiment.Kind.POSITION
    impressions, clicks = [], []
    for visitor in range(1, VISITORS + 1):
        shown = int(random.integers(len(experiment.arms)))
        cards = ROW * int(experiment.arms[shown]) if is_layout else GRID_SIZE
        visit = {"experiment": experiment, "visitor": visitor, "place_id": place}
        impressions.append(Impression(**visit, day=today(), arm=shown, offset=0, cards=cards))
        in_base = random.random() < 0.6
        for position in np.flatnonzero(random.random(cards) < 0.2 / np.arange(1, cards + 1)):
            arm = shown if is_layout else int(random.random() < 0.42)
            rival, higher = (NOBODY, NOBODY) if is_layout else (1 - arm, arm)
            card = {"item_id": items[position], "position": int(position)}
            credit = {"arm": arm, "rival": rival, "higher": higher}
            belongs = {"in_base": in_base, "in_target": random.random() < 0.1}
            joins = not belongs["in_target"] and random.random() < (0.4 if in_base else 0.15)
            for joined in (False, True) if joins else (False,):
                clicks.append(Click(**visit, **card, **credit, **belongs, joined=joined))
    Impression.objects.bulk_create(impressions)
    Click.objects.bulk_create(clicks)
