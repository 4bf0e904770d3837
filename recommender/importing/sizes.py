"""An item's size, where no client keeps it: how many people have rated it or chosen it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from recommender.models import Feedback, Item, Rating
from recommender.models.feedback import DISMISS
from recommender.sql import Among, compiled

_SHIFT = 1 << 32


def pairs_of(people: Sequence[int], items: Sequence[int]) -> dict[str, list[int]]:
    """The arguments of `of_pairs`, from parallel ids."""
    pairs = {person * _SHIFT + item for person, item in zip(people, items, strict=True)}
    return {"people": list(set(people)), "pairs": list(pairs)}


def of_pairs(rows: QuerySet[Any], people: list[int], pairs: list[int]) -> QuerySet[Any]:
    """As one number, because asked for people and for items, SQLite tries every combination."""
    paired = rows.alias(pair=F("person") * _SHIFT + F("item"))
    return paired.filter(person__in=Among(people), pair__in=Among(pairs))


@contextmanager
def resizing(people: Sequence[int], items: Sequence[int]) -> Iterator[None]:
    """Around a change to the signals of these pairs, in a transaction that holds the catalogue.

    Counting again would cost as much as the item is popular, for every single event.
    """
    asked = pairs_of(people, items)
    before = Counter(item for _person, item in _holders(**asked))
    yield
    growth = Counter(item for _person, item in _holders(**asked))
    growth.subtract(before)
    alike = defaultdict(list)
    for item, amount in growth.items():
        if amount:
            alike[amount].append(item)
    for amount, ids in alike.items():
        Item.objects.filter(pk__in=Among(ids)).update(size=Greatest(F("size") + amount, 0))


@compiled
def _holders(*, people: list[int], pairs: list[int]) -> QuerySet[Any, Any]:
    chosen = Feedback.objects.exclude(kind=DISMISS).exclude(value__lte=0)
    first, second = (
        of_pairs(rows, people, pairs).values_list("person", "item")
        for rows in (chosen, Rating.objects.all())
    )
    return first.union(second)
