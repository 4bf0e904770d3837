"""The `interactions` and `ratings` files, which every catalogue takes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any

import numpy as np
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.importing.items import ITEM
from recommender.importing.kinds import TIME, USER, Kind, by_people
from recommender.importing.records import Records
from recommender.importing.sizes import of_pairs, pairs_of, resizing
from recommender.importing.tables import BadFile, Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import Domain, Feedback, Rating
from recommender.models.feedback import MAX_ASPECTS, MAX_KIND

ROWS_PER_BATCH = 40_000
ASPECT = "aspect_"
# Sums of these stay finite in single precision.
LARGEST_VALUE = 1e12

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_number, _short_text = cells.number(), cells.line(MAX_KIND)


def read_kind(cell: str) -> str | None:
    text = _short_text(cell)
    return text and text.lower()


def _check_values(table: Table, domain: Domain, scale: tuple[float, float] | None = None) -> None:
    low, high = scale or (-LARGEST_VALUE, LARGEST_VALUE)
    for name, column in table.columns.items():
        if name == "value" or name.startswith(ASPECT):
            outside = [value is not None and not low <= value <= high for value in column.values]
            if any(outside):
                row = int(np.array(outside)[column.codes].argmax())
                cause = _("%(value)g is not from %(low)g to %(high)g")
                value = column.values[column.codes[row]]
                raise table.error(row, name, cause % {"value": value, "low": low, "high": high})


def _load_interactions(records: Records, writer: Writer) -> None:
    for batch, people, items in _batches(records, writer, "interactions"):
        kinds = [kind or "" for kind in given(records, "kind", batch, len(people))]
        times = [stored_time(time) or 0 for time in given(records, "time", batch, len(people))]
        keys = zip(people, items, kinds, times, strict=True)
        rows = dict(zip(keys, zip(given(records, "value", batch, len(people))), strict=True))
        with _writing(writer, people, items):
            new, changed = _upsert(writer, Feedback, ("kind", "time"), {"value": None}, rows)
        writer.count("interactions", len(people), len(new), len(changed))


def _load_ratings(records: Records, writer: Writer) -> None:
    aspects = {
        name: name.removeprefix(ASPECT) for name in records.columns if name.startswith(ASPECT)
    }
    for batch, people, items in _batches(records, writer, "ratings"):
        times = list(map(stored_time, given(records, "time", batch, len(people))))
        rows = {
            (person, item, aspect): (value, time)
            for name, aspect in {"value": "", **aspects}.items()
            for person, item, value, time in zip(
                people, items, records.values(name, batch), times, strict=True
            )
            if value is not None
        }
        with _writing(writer, people, items):
            new, changed = _upsert(writer, Rating, ("aspect",), {"value": None, "time": 0}, rows)
        created = {key[:2] for key in new if not key[2]}
        touched = {key[:2] for key in (*new, *changed)}
        writer.count("ratings", len(people), len(created), len(touched - created))


def _batches(
    records: Records, writer: Writer, what: str
) -> Iterator[tuple[slice, list[int], list[int]]]:
    """Each batch with the ids of its people and items."""
    user, item = records.columns["user"], records.columns["item"]
    items = writer.items(item.values)[item.codes]
    people = writer.people(user.values)[user.codes]
    for batch in writer.batches(what, records.count, ROWS_PER_BATCH):
        yield batch, people[batch].tolist(), items[batch].tolist()


@contextmanager
def _writing(writer: Writer, people: list[int], items: list[int]) -> Iterator[None]:
    sized_here = not writer.dry_run and writer.domain.memberships is None
    with writer.transaction(), resizing(people, items) if sized_here else nullcontext():
        yield


def _upsert(
    writer: Writer,
    model: type[Model],
    identity: tuple[str, ...],
    blanks: dict[str, Any],
    rows: dict[tuple[Any, ...], tuple[Any, ...]],
) -> tuple[list[tuple[Any, ...]], set[tuple[Any, ...]]]:
    """`rows` maps a person, an item and the `identity` columns to the values of the others.

    None leaves a stored value alone, and is its entry of `blanks` in a new row. Returns the keys
    of the rows that were added, and of those that changed.
    """
    identity = ("person_id", "item_id", *identity)
    asked = pairs_of([key[0] for key in rows], [key[1] for key in rows])
    theirs = of_pairs(model._default_manager.all(), **asked)
    new, changed, changes = dict(rows), set(), defaultdict[str, dict[int, Any]](dict)
    for pk, *stored in writer.locked(theirs).values_list("pk", *identity, *blanks):
        key = tuple(stored[: len(identity)])
        for column, wanted, value in zip(
            blanks, new.pop(key, ()), stored[len(identity) :], strict=False
        ):
            if wanted not in (None, value):
                changes[column][pk] = wanted
                changed.add(key)
    for column, values in changes.items():
        writer.update(model, column, values)
    keys = sorted(new, key=lambda key: key[1])
    columns = {name: [key[i] for key in keys] for i, name in enumerate(identity)}
    for i, (name, blank) in enumerate(blanks.items()):
        columns[name] = [blank if new[key][i] is None else new[key][i] for key in keys]
    writer.insert(model, columns)
    return keys, changed


def given(records: Records, field: str, batch: slice, count: int) -> list[Any]:
    return records.values(field, batch) if field in records.columns else [None] * count


def stored_time(time: datetime | None) -> int | None:
    return None if time is None else (time - _EPOCH) // _MICROSECOND


def moment_of(time: int) -> datetime | None:
    return _EPOCH + time * _MICROSECOND if time else None


def _export_interactions(domain: Domain) -> Iterator[Sequence[Any]]:
    rows = by_people(domain, Feedback.objects.all(), "item", "kind", "time", "value")
    for user, item, kind, time, value in rows:
        yield user, item, kind, value, moment_of(time)


def _aspects(domain: Domain) -> list[str]:
    rated = Rating.objects.filter(item__catalogue__key=domain.key).exclude(aspect="")
    return sorted(ASPECT + name for name in rated.values_list("aspect", flat=True).distinct())


def _export_ratings(domain: Domain) -> Iterator[Sequence[Any]]:
    aspects = [name.removeprefix(ASPECT) for name in _aspects(domain)]
    rows = by_people(domain, Rating.objects.all(), "item", "aspect", "value", "time")
    for pair, group in groupby(rows, lambda row: row[:2]):
        given = {aspect: (value, time) for _user, _item, aspect, value, time in group}
        value, time = given[""]
        yield *pair, value, moment_of(time), *(given.get(name, [None])[0] for name in aspects)


def _check_ratings(table: Table, domain: Domain) -> None:
    named = [name for name in table.columns if name.startswith(ASPECT)]
    too_long = any(len(name.removeprefix(ASPECT)) > MAX_KIND for name in named)
    if too_long or len({*named, *_aspects(domain)}) > MAX_ASPECTS:
        raise BadFile(
            _("A catalogue has at most %(count)d aspects, with names of up to %(length)d letters.")
            % {"count": MAX_ASPECTS, "length": MAX_KIND}
        )
    _check_values(table, domain, domain.scale)


INTERACTIONS = Kind(
    "interactions",
    [
        USER,
        ITEM,
        Field(
            "kind", read_kind, synonyms=("type", "event", "event type", "action", "feedback type")
        ),
        Field("value", _number, synonyms=("count", "weight", "amount", "quantity", "plays")),
        TIME,
    ],
    unique=("user", "item", "kind", "time"),
    load=_load_interactions,
    export=_export_interactions,
    items=("item",),
    check=_check_values,
    description=gettext_lazy("What people viewed, bought or dismissed."),
)

RATINGS = Kind(
    "ratings",
    [
        USER,
        ITEM,
        Field("value", _number, required=True, synonyms=("rating", "score", "stars", "vote")),
        TIME,
    ],
    unique=("user", "item"),
    load=_load_ratings,
    export=_export_ratings,
    extras=_aspects,
    extra_field=lambda name: Field(name, _number) if name.startswith(ASPECT) else None,
    items=("item",),
    check=_check_ratings,
    description=gettext_lazy("The scores that people gave to items."),
)
