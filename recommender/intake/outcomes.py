"""Feedback as the outcome of an experiment: it counts for the method whose card was clicked."""

from recommender.builds.signals import scale_of
from recommender.intake.rows import Row
from recommender.models import Domain, Experiment
from recommender.models.feedback import DISMISS, DWELL, VIEW
from recommender.people.identity import ids_of
from recommender.serving import attribution
from recommender.serving.prediction import item_ids

# That someone looked at an item is what their click has said already.
NO_OUTCOME = (DISMISS, VIEW, DWELL, "click")


def credit(domain: Domain, interactions: list[Row], ratings: list[Row]) -> None:
    """An old purchase that is sent again adds nothing: its card said that they had the item."""
    if not Experiment.objects.running().filter(catalogue__key=domain.key).exists():
        return
    taken = [
        row
        for row in interactions
        if row.get("kind") not in NO_OUTCOME
        and min(domain.weights.get(row.get("kind") or "", 1), row.get("value", 1)) > 0
    ]
    if scale := ratings and scale_of(domain):
        taken += [row for row in ratings if row["value"] >= sum(scale) / 2]
    if taken:
        people = ids_of(domain.realm, [row["user"] for row in taken])
        attribution.credit_outcomes(people, item_ids(domain, [row["item"] for row in taken]))
