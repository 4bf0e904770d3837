"""Do the cards that owners pin do better than computed ones?"""

from collections import Counter

from django.db.models import Count

from communities.questions.clicks import clicks, events, prospects
from communities.questions.findings import FEW, Finding, share
from recommender.algorithms.shares import wilson
from recommender.models import Event

PINNED, COMPUTED = Event.Source.PINNED, Event.Source.COMPUTED

# By source and position.
Tally = Counter[tuple[int | None, int | None]]


def picks() -> list[Finding]:
    views = events(Event.Kind.VIEW).values_list("source", "position").annotate(n=Count("*"))
    opened = clicks().values_list("shown_source", "shown_position").annotate(n=Count("*"))
    seen, clicked = (Counter({row[:2]: row[2] for row in rows}) for rows in (views, opened))
    people = prospects()
    tempted = Counter((each.source, each.position) for each in people)
    joined = Counter((each.source, each.position) for each in people if each.joined)
    return [*_compared("opened", clicked, seen), *_compared("joined", joined, tempted)]


def _compared(measure: str, hits: Tally, totals: Tally) -> list[Finding]:
    """Pins come first, and first places draw clicks whatever is in them.

    So only positions that held both kinds count, and computed cards are weighted to have the
    same mix of positions as pins.
    """
    both = [at for source, at in totals if source == PINNED and totals[COMPUTED, at]]
    pins = sum(totals[PINNED, at] for at in both)
    pinned = share(measure, "pinned", sum(hits[PINNED, at] for at in both), pins)
    total = sum(totals[COMPUTED, at] for at in both)
    # What each computed card at a position counts for. Over all the cards, these add up to 1.
    weights = {at: totals[PINNED, at] / pins / totals[COMPUTED, at] for at in both}
    value = sum(weights[at] * hits[COMPUTED, at] for at in both)
    # Kish's effective number: unequal weights say less than as many equal ones.
    worth = 1 / sum(weights[at] ** 2 * totals[COMPUTED, at] for at in both) if both else 0
    if round(worth) < FEW:
        return [pinned, Finding(measure, "computed")]
    return [pinned, Finding(measure, "computed", total, value, *wilson(value * worth, worth))]
