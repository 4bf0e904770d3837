"""The tags that one person is likely to give an item."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Left, Length
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recommender.algorithms import tags as algorithm
from recommender.algorithms.tags import Ranked, Target
from recommender.models import Domain, Tag
from recommender.sql import Among, compiled
from recommender.tags import present
from recommender.tags.present import History

# Ranked beyond the limit, since a tag may have left every open item since the build.
SPARE = 15
COMPLETIONS = 50
REASONS = {
    "together": gettext_noop("You often use it with the tags that you chose"),
    "nearer": gettext_noop("You used it on similar ones"),
    "item_has": gettext_noop("Others used it here"),
    "sitting": gettext_noop("You used it recently"),
    "own_has": gettext_noop("One of your tags"),
    "named": gettext_noop("It is in the title or description"),
    "follows": gettext_noop("Often goes with the tags that you chose"),
    "implied": gettext_noop("Often goes with the tags that are here"),
    "worded": gettext_noop("Often used where the description is similar"),
    "common": gettext_noop("Used elsewhere"),
}


class Suggestion(NamedTuple):
    name: str
    # From 0 to 1.
    score: float
    reason: str


def suggest(
    domain: Domain,
    person_id: int | None,
    item_id: int,
    typed: str = "",
    chosen: Sequence[str] = (),
    limit: int = 5,
) -> list[Suggestion]:
    """Best first, without the `chosen` tags and those that the person has given the item.

    The caller has checked that the person may see the item, whose own tags are among these.
    """
    if "\0" in typed:
        return []
    history, target = present.history_of(person_id), present.targets_of([item_id])[item_id]
    given = history.taggings.tag[history.taggings.item == item_id].tolist()
    if keys := [Tag.key_of(name) for name in chosen if "\0" not in name]:
        given += [tag for (tag,) in _spelled(realm=domain.realm, keys=keys)]
    target = target._replace(chosen=sorted(set(given)), time=time.time())
    start = Tag.key_of(typed)
    among = _completions(domain, start, history, target) if start else None
    known, blend = present.model(domain)
    (ranked,) = algorithm.suggest(known, blend, history.taggings, [target], limit + SPARE, among)
    return _shown(ranked, history, target, present.names_of([each.tag for each in ranked]), limit)


def suggest_all(
    domain: Domain, people: Sequence[int], items: Sequence[int], limit: int
) -> Iterator[tuple[int, list[Suggestion]]]:
    """Each pair's position and its suggestions, person by person. An unknown id is 0.

    It guesses the whole post, so a tag that the person has given the item may be among them.
    """
    known, blend = present.model(domain)
    targets, positions = present.targets_of(items), defaultdict(list)
    for position, person in enumerate(people):
        positions[person].append(position)
    names: dict[int, tuple[str, bool]] = {}
    for person, theirs in positions.items():
        history, asked = present.history_of(person), [targets[items[at]] for at in theirs]
        lists = algorithm.suggest(known, blend, history.taggings, asked, limit + SPARE)
        if unnamed := {each.tag for ranked in lists for each in ranked if each.tag not in names}:
            names |= present.names_of(unnamed)
        for position, target, ranked in zip(theirs, asked, lists, strict=True):
            yield position, _shown(ranked, history, target, names, limit)


def _shown(
    ranked: Sequence[Ranked],
    history: History,
    target: Target,
    names: Mapping[int, tuple[str, bool]],
    limit: int,
) -> list[Suggestion]:
    shown: list[Suggestion] = []
    for tag, score, reason in ranked:
        name, is_open = names.get(tag, ("", False))
        if len(shown) < limit and (is_open or tag in history.names or tag in target.counts):
            shown.append(Suggestion(history.names.get(tag, name), score, _(REASONS[reason])))
    return shown


def _completions(domain: Domain, start: str, history: History, target: Target) -> Sequence[int]:
    """The tags that begin so in any spelling; the person's and the item's also by a later word."""
    on_item = {tag: name for tag, (name, _open) in present.names_of(target.counts).items()}
    near: Collection[tuple[int, str]] = [*history.names.items(), *on_item.items()]
    found = {tag for tag, name in near if f" {start}" in f" {Tag.key_of(name)}"}
    return sorted(found | {tag for (tag,) in _beginning(realm=domain.realm, start=start)})


def _main_ids(tags: QuerySet[Tag]) -> QuerySet[Any, Any]:
    return tags.values_list(Coalesce("synonym_of", "pk", output_field=Tag._meta.pk))


@compiled
def _spelled(*, realm: str, keys: list[str]) -> QuerySet[Any, Any]:
    return _main_ids(Tag.objects.filter(realm=realm, key__in=Among(keys, text=True)))


@compiled
def _beginning(*, realm: str, start: str) -> QuerySet[Any, Any]:
    tags = Tag.objects.alias(head=Left("key", Length(start))).filter(realm=realm, head=start)
    return _main_ids(tags.order_by(Coalesce("synonym_of__reach", "reach").desc()))[:COMPLETIONS]
