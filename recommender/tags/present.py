"""What suggestion and prediction read from the live tables. Ids are those of main tags."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Left

from recommender.algorithms.models.network import Network
from recommender.algorithms.tags import Knowledge, Taggings, Target
from recommender.algorithms.tags.features import MOST_OWN
from recommender.algorithms.tags.knowledge import POPULAR
from recommender.algorithms.tags.wording import MOST_CHARACTERS
from recommender.builds.tags import document, model_of, seconds, tags_part
from recommender.models import BarredTag, Domain, Item, ItemTag, Tag, Tagging
from recommender.models.tags import main_tag
from recommender.sql import Among, compiled


class History(NamedTuple):
    taggings: Taggings
    # How the person last spelled each tag.
    names: dict[int, str]


def model(domain: Domain) -> tuple[Knowledge, Network | None]:
    if part := tags_part(domain.key):
        return model_of(part)
    return Knowledge.unfitted(dict(_commonest(realm=domain.realm))), None


def history_of(person_id: int | None) -> History:
    """In all of their catalogues, so that a word from a community is offered for a course."""
    rows = _latest(person=person_id)[::-1] if person_id else []
    table = np.array([(person_id, *row[:3]) for row in rows], np.float64).reshape(-1, 4)
    table[:, 3] = seconds(table[:, 3])
    return History(Taggings.of(table), {tag: name for _item, tag, _time, name in rows})


def targets_of(item_ids: Sequence[int]) -> dict[int, Target]:
    """An id that is no item's gets a target about which nothing is known."""
    ids = list(set(item_ids))
    texts = {pk: document(title, text) for pk, title, text in _texts(items=ids)}
    counts: dict[int, dict[int, int]] = defaultdict(dict)
    for item, tag, people in _counts(items=ids):
        counts[item][tag] = people
    barred = defaultdict(list)
    for item, tag in _barred(items=ids):
        barred[item].append(tag)
    return {pk: Target(pk, counts[pk], texts.get(pk, ""), barred=barred[pk]) for pk in ids}


def names_of(tag_ids: Collection[int]) -> dict[int, tuple[str, bool]]:
    """Each one's name, and whether an item that anyone can see carries it at this moment."""
    return {pk: (name, bool(is_open)) for pk, name, is_open in _names(tags=list(tag_ids))}


@compiled
def _commonest(*, realm: str) -> QuerySet[Any, Any]:
    tags = Tag.objects.filter(realm=realm, reach__gt=0).order_by("-reach", "key")
    return tags.values_list("pk", "reach")[:POPULAR]


@compiled
def _latest(*, person: int) -> QuerySet[Any, Any]:
    own = Tagging.objects.counted().filter(person=person).order_by("-time", "-pk")
    return own.values_list("item", main_tag(), "time", "tag__name")[:MOST_OWN]


@compiled
def _texts(*, items: list[int]) -> QuerySet[Any, Any]:
    found = Item.objects.filter(pk__in=Among(items))
    return found.values_list("pk", "title", Left("text", MOST_CHARACTERS))


@compiled
def _counts(*, items: list[int]) -> QuerySet[Any, Any]:
    return ItemTag.objects.filter(item__in=Among(items)).values_list("item", "tag", "people")


@compiled
def _barred(*, items: list[int]) -> QuerySet[Any, Any]:
    return BarredTag.objects.filter(item__in=Among(items)).values_list("item", main_tag())


@compiled
def _names(*, tags: list[int]) -> QuerySet[Any, Any]:
    carriers = ItemTag.objects.filter(tag=OuterRef("pk"))
    is_open = Exists(carriers.exclude(item__visibility=Item.Visibility.PRIVATE))
    return Tag.objects.filter(pk__in=Among(tags)).values_list("pk", "name", is_open)
