"""An item's size, where no client keeps it: how many people have rated it or chosen it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from recommender.models import Catalogue, Feedback, Item, Rating, domain_of
from recommender.models.feedback import DISMISS
from recommender.models.people import suspended_people
from recommender.sql import Among, compiled, update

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
    counted = (rows.exclude(person__in=suspended_people()) for rows in _signals())
    return _distinct_pairs(of_pairs(rows, people, pairs) for rows in counted)


def _signals() -> tuple[QuerySet[Any], QuerySet[Any]]:
    return Feedback.objects.exclude(kind=DISMISS).exclude(value__lte=0), Rating.objects.all()


def _distinct_pairs(tables: Iterable[QuerySet[Any]]) -> QuerySet[Any, Any]:
    first, second = (rows.values_list("person", "item") for rows in tables)
    return first.union(second)


def after_suspension(people: Sequence[int], suspended: bool) -> None:
    """Count again what they hold."""
    theirs = _distinct_pairs(rows.filter(person__in=Among(people)) for rows in _signals())
    held = Item.objects.filter(pk__in=Among(list({item for _person, item in theirs})))
    for key in set(held.values_list("catalogue__key", flat=True)):
        if domain_of(key).memberships is None:
            _recount(key, list(held.filter(catalogue__key=key).values_list("pk", flat=True)))


@transaction.atomic
def _recount(catalogue: str, items: list[int]) -> None:
    Catalogue.objects.lock(catalogue)
    counted = (rows.exclude(person__in=suspended_people()) for rows in _signals())
    pairs = _distinct_pairs(rows.filter(item__in=Among(items)) for rows in counted)
    sizes = Counter(item for _person, item in pairs.iterator())
    update(Item, "size", {pk: sizes[pk] for pk in items})
