"""Cold starts: a person who has only named their interests, and an item that nobody has yet."""

from collections.abc import Mapping
from datetime import timedelta
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from django.db.models import ExpressionWrapper, Q, QuerySet
from django.db.models.fields import BooleanField
from django.db.models.functions import Now

from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.builds.store import Published, per_part
from recommender.models import Category, Domain, Item
from recommender.models.tags import TEXT_AND_TAGS
from recommender.serving import reasons, scorers
from recommender.serving.filters import in_order
from recommender.serving.histories import History
from recommender.serving.scorers import FALLBACK, Reason
from recommender.sql import Among, compiled

# An item is new for this long, or until this many people have it.
NEW_FOR, ESTABLISHED = timedelta(days=14), 5
NEWEST = 20


class Extra(NamedTuple):
    """A card that has a place in the list whatever the model says."""

    item: int
    reason: Reason


def from_interests(domain: Domain, history: History, filters: Mapping[str, str]) -> list[Extra]:
    """The largest of each category that the person named, taking turns."""
    lists = []
    for name in history.interests:
        key, reason = Category.key_of(name), Reason(FALLBACK, reasons.interest(name))
        if filters.get("category", key) == key:
            ids = scorers.largest_ids(domain, {**filters, "category": key})
            lists.append([Extra(pk, reason) for pk in ids if pk not in history.excluded])
    return [extra for extra in chain(*zip_longest(*lists)) if extra]


def new_item(domain: Domain, history: History) -> Extra | None:
    """The new item that is worded most like one they like, or else is in a category of theirs."""
    fresh = [
        (pk, title, text)
        for pk, title, text, is_new in _newest(domain)
        if is_new and pk not in history.excluded
    ]
    part = serving(domain.key, RELATED) if fresh else None
    liked = set(history.liked.item.tolist())
    matches = [
        (alike[other], pk, title, text, other)
        for pk, title, text in (fresh if part else ())
        if (alike := _alike(part, title, text))
        for other in liked.intersection(alike) - {pk}
    ]
    if part and matches:
        _cosine, pk, title, text, other = max(matches)
        words = scorers.shared_words(part, title, text, other)
        return Extra(pk, Reason(FALLBACK, reasons.new_and_worded(words)))
    if not fresh or not (liked or history.interests):
        return None
    filed = _categories(ids=[*liked, *(pk for pk, _title, _text in fresh)])
    theirs = {*history.interests, *(name for pk, name in filed if pk in liked)}
    fitting = [(pk, name) for pk, name in filed if pk not in liked and name in theirs]
    if not fitting:
        return None
    # Different people get different ones.
    pk, name = sorted(fitting)[history.person % len(fitting)]
    return Extra(pk, Reason(FALLBACK, reasons.new_in(name)))


@compiled
def _categories(*, ids: list[int]) -> QuerySet[Any, Any]:
    links = Item.categories.through.objects.filter(item__in=Among(ids))
    return links.values_list("item", "category__name")


@per_part
def _alike(part: Published, title: str, text: str) -> dict[int, float]:
    similar = scorers.similar_text(part, title, text)
    return dict(zip(similar.ids[:200].tolist(), similar.scores[:200].tolist(), strict=True))


@compiled
def _newest(domain: Domain) -> QuerySet[Any, Any]:
    is_new = ExpressionWrapper(Q(size__lt=ESTABLISHED, created__gt=Now() - NEW_FOR), BooleanField())
    return in_order(domain, {}, "-created").values_list("pk", "title", TEXT_AND_TAGS, is_new)[
        :NEWEST
    ]
