"""Giving tags and taking them back, and what an item's owners may do about other people's."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import BarredTag, Domain, Item, Tag, Tagging, Viewer
from recommender.models.domain import require_manager
from recommender.models.tags import main_tag
from recommender.newcomers import require_allowance
from recommender.sql import Among
from recommender.tags import counts, names
from recommender.tags.rules import curates, rules_of

# For members of the site. A file or a catalogue's key may bring longer tags, and more.
LONGEST_TYPED = 60
MOST_EACH = 20
# Withdrawn tags are remembered, so they need a limit too.
MOST_EVER = 200
MOST_BARRED = 200


class Given(NamedTuple):
    person_id: int
    item_id: int
    name: str
    # Unix microseconds.
    time: int = 0


def find_item(viewer: Viewer, domain: Domain, key: str) -> Item:
    if "\0" in key:
        raise Unknown(_("There is no such item."))
    (current,) = domain.current_keys([key])
    if (item := _within_reach(viewer, domain).filter(key=current).first()) is None:
        raise Unknown(_("There is no such item."))
    return item


@transaction.atomic
def tag(actor: Viewer, domain: Domain, item: Item, typed: Sequence[str]) -> None:
    """All of them or none. One that the actor has already given counts once."""
    person = _require_tagger(actor, domain, item)
    too_many = _("You can give at most %d tags here. Take one back first.") % MOST_EACH
    if len(typed) > MOST_EACH:
        raise Refused(too_many)
    tags = names.created(domain.realm, [names.cleaned(n, LONGEST_TYPED) for n in typed or [""]])
    barred = set(BarredTag.objects.filter(item=item.pk).values_list(main_tag(), flat=True))
    for name, its in tags.items():
        if its.main_id in barred:
            raise Refused(_("“%s” was taken off here, so it cannot be added again.") % name)
    given = Tagging.objects.filter(person=person)
    new = len(tags) - given.filter(item=item.pk, tag__in=tags.values(), withdrawn=False).count()
    require_allowance(domain.realm, person, "tags", partial(_times_since, given), new)
    _add([Given(person, item.pk, name) for name in tags], tags)
    if Tagging.objects.counted().filter(person=person, item=item.pk).count() > MOST_EACH:
        raise Refused(too_many)


@transaction.atomic
def withdraw(actor: Viewer, domain: Domain, item: Item, name: str) -> None:
    """Under whichever synonym it was given. Even a banned member may take a tag back."""
    _hold(actor, domain, item)
    _withdraw(domain, [Given(_person_of(actor), item.pk, name)])


@transaction.atomic
def bar(actor: Viewer, domain: Domain, item: Item, name: str) -> None:
    """Take a tag off the item and keep it off, whether people gave it or it was predicted."""
    _require_curator(actor, domain, item)
    (its,) = names.created(domain.realm, [names.cleaned(name)]).values()
    BarredTag.objects.get_or_create(item_id=item.pk, tag_id=its.main_id)
    if BarredTag.objects.filter(item=item.pk).count() > MOST_BARRED:
        raise Refused(_("At most %d tags can be barred here. Allow one again.") % MOST_BARRED)
    counts.recount([item.pk])


@transaction.atomic
def allow(actor: Viewer, domain: Domain, item: Item, name: str) -> None:
    """Undo `bar`. Whoever had given the tag counts again."""
    _require_curator(actor, domain, item)
    if its := names.stored(domain.realm, name):
        BarredTag.objects.alias(main=main_tag()).filter(item=item.pk, main=its.main_id).delete()
        counts.recount([item.pk])


@transaction.atomic
def confirm(actor: Viewer, domain: Domain, item: Item, name: str) -> None:
    """A predicted tag becomes one that the owner gave."""
    allow(actor, domain, item, name)
    tag(actor, domain, item, [name])


@transaction.atomic
def tag_for(actor: Viewer, domain: Domain, rows: Sequence[Given]) -> int:
    """On behalf of a third party's people. Returns how many are new. A barred one stays off."""
    require_manager(actor, domain.key)
    rows = [row._replace(name=names.cleaned(row.name)) for row in rows]
    counts.lock({row.item_id for row in rows})
    return _add(rows, names.created(domain.realm, [row.name for row in rows]))


@transaction.atomic
def withdraw_for(actor: Viewer, domain: Domain, rows: Sequence[Given]) -> int:
    require_manager(actor, domain.key)
    counts.lock({row.item_id for row in rows})
    return _withdraw(domain, rows)


def _times_since(taggings: QuerySet[Tagging], since: datetime) -> list[datetime]:
    times = taggings.filter(time__gt=int(since.timestamp() * 1e6)).values_list("time", flat=True)
    return [datetime.fromtimestamp(each / 1e6, UTC) for each in times]


def _add(rows: Sequence[Given], tags: dict[str, Tag]) -> int:
    now = time.time_ns() // 1000
    wanted = {(row.person_id, row.item_id, tags[row.name].pk): row.time or now for row in rows}
    for standing in _around(rows).filter(withdrawn=False).values_list("person", "item", "tag"):
        wanted.pop(standing, None)
    Tagging.objects.bulk_create(
        (Tagging(person_id=p, item_id=i, tag_id=t, time=at) for (p, i, t), at in wanted.items()),
        update_conflicts=True,
        update_fields=["time", "withdrawn"],
        unique_fields=["item", "person", "tag"],
    )
    crowded = _around(rows).values_list("person", "item").alias(n=Count("*"))
    if {*crowded.filter(n__gt=MOST_EVER)} & {key[:2] for key in wanted}:
        text = _("One person can give one item %d tags at most, counting those taken back.")
        raise Refused(text % MOST_EVER)
    counts.recount(item for _person, item, _tag in wanted)
    return len(wanted)


def _withdraw(domain: Domain, rows: Sequence[Given]) -> int:
    keys = [Tag.key_of(names.cleaned(row.name)) for row in rows]
    tags = Tag.objects.filter(realm=domain.realm, key__in=Among(keys, text=True))
    mains = {its.key: its.main_id for its in tags}
    wanted = {(*row[:2], mains.get(key)) for row, key in zip(rows, keys, strict=True)}
    standing = _around(rows).filter(withdrawn=False).values_list("pk", "person", "item", main_tag())
    going = {row[0]: row[2] for row in standing if row[1:] in wanted}
    Tagging.objects.filter(pk__in=Among(list(going))).update(withdrawn=True)
    counts.recount(going.values())
    return len(going)


def _around(rows: Sequence[Given]) -> QuerySet[Tagging]:
    people, items = list({row.person_id for row in rows}), list({row.item_id for row in rows})
    return Tagging.objects.filter(person__in=Among(people), item__in=Among(items))


def _within_reach(viewer: Viewer, domain: Domain) -> QuerySet[Item]:
    if viewer.manages == domain.key:
        return Item.objects.filter(catalogue__key=domain.key)
    return domain.visible_to(viewer)


def _hold(actor: Viewer, domain: Domain, item: Item) -> None:
    counts.lock([item.pk])
    if not _within_reach(actor, domain).filter(pk=item.pk).exists():
        raise Unknown(_("There is no such item."))


def _person_of(actor: Viewer) -> int:
    if actor.person_id is None:
        raise Forbidden(_("Tags belong to a person. Sign in, or send them to `taggings/`."))
    return actor.person_id


def _require_tagger(actor: Viewer, domain: Domain, item: Item) -> int:
    _hold(actor, domain, item)
    person = _person_of(actor)
    if obstacle := rules_of(domain).obstacle(actor, item.pk):
        raise Forbidden(obstacle)
    return person


def _require_curator(actor: Viewer, domain: Domain, item: Item) -> None:
    _hold(actor, domain, item)
    if not curates(actor, domain, item.pk):
        raise Forbidden(_("Only its owners or teachers, and staff, can do this."))
