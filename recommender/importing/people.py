"""The `people` and `friends` files, which every catalogue takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.importing.attributes import merged
from recommender.importing.kinds import USER, Kind
from recommender.importing.quotas import require_room
from recommender.importing.records import Records
from recommender.importing.tables import Field, cells
from recommender.importing.tables.countries import country_code
from recommender.importing.tables.parsing import is_placeholder
from recommender.importing.writer import Writer
from recommender.models import Domain, Friendship, Person
from recommender.models.people import MAX_LANGUAGES, MAX_NAME
from recommender.sql import Among, packed

PEOPLE_PER_BATCH = 10_000
FRIENDSHIPS_PER_BATCH = 50_000
# The fields that have a column of their own. Every other is an attribute.
COLUMNS = ("name", "email")

# Makes room for the negative ids of a dry run.
_OFFSET = 1 << 31
_short_text = cells.line(100)


def languages(cell: str) -> tuple[str, ...] | None:
    """Codes or names, such as `en; Deutsch`."""
    names = [] if is_placeholder(cell) else filter(str.strip, re.split(r"[,;|/\n]", cell))
    codes = tuple(dict.fromkeys(filter(None, map(cells.language, names))))
    if len(codes) > MAX_LANGUAGES:
        raise ValueError(f"has too many languages. Keep {MAX_LANGUAGES} at most")
    return codes or None


def _email(cell: str) -> str | None:
    address = cells.email(cell)
    return address and address.lower()


def _country(cell: str) -> str | None:
    return None if is_placeholder(cell) else country_code(cell) or _short_text(cell)


def _age_band(cell: str) -> str | None:
    if band := re.fullmatch(r"\s*(\d+)\s*(?:[-–—]|to)\s*(\d+)\s*", cell):
        return f"{band[1]}-{band[2]}"
    return None if is_placeholder(cell) else _short_text(cell)


def _load_people(records: Records, writer: Writer) -> None:
    fields = [field for field in records.columns if field != "user"]
    for batch in writer.batches("people", records.count, PEOPLE_PER_BATCH):
        rows = zip(*(records.values(field, batch) for field in ("user", *fields)), strict=True)
        facts = {key: _filled(fields, values) for key, *values in rows}
        store_people(writer, facts)


def store_people(writer: Writer, facts: dict[str, dict[str, Any]]) -> None:
    """Upsert, by key. An attribute that is None is removed."""
    with writer.transaction():
        known, updated = _update(writer, facts)
        new = {key: its_facts for key, its_facts in facts.items() if key not in known}
        columns = {name: [each.pop(name, "") for each in new.values()] for name in COLUMNS}
        columns |= {"key": list(new), "realm": [writer.domain.realm] * len(new)}
        texts = [merged({}, each) or "{}" for each in new.values()]
        # Those who come with feedback are bounded by it, which saves counting them for each event.
        require_room(writer.catalogue, {Person: len(new)})
        writer.insert(Person, columns | {"attributes": texts})
    writer.count("people", len(facts), created=len(new), updated=updated)


def _filled(fields: list[str], values: list[Any]) -> dict[str, Any]:
    return {
        field: list(value) if field == "languages" else value
        for field, value in zip(fields, values, strict=True)
        if value is not None
    }


def _update(writer: Writer, facts: dict[str, dict[str, Any]]) -> tuple[set[str], int]:
    """Bring stored people in line with the file. Returns their keys, and how many changed."""
    stored = Person.objects.filter(realm=writer.domain.realm, key__in=Among(list(facts), text=True))
    rows = writer.locked(stored).values_list("pk", "key", "edited", "attributes", *COLUMNS)
    changes: dict[str, dict[int, Any]] = {column: {} for column in (*COLUMNS, "attributes")}
    for pk, key, edited, attributes, *values in rows:
        wanted = {field: value for field, value in facts[key].items() if field not in edited}
        for column, value in zip(COLUMNS, values, strict=True):
            if (new := wanted.pop(column, value)) != value:
                changes[column][pk] = new
        if text := merged(attributes, wanted):
            changes["attributes"][pk] = text
    for column, changed in changes.items():
        writer.update(Person, column, changed)
    return {row[1] for row in rows}, len(set().union(*changes.values()))


def _attribute_names(domain: Domain) -> list[str]:
    held = Person.objects.filter(realm=domain.realm).values_list("attributes", flat=True)
    names = {name for attributes in held.iterator() for name in attributes}
    return sorted(names - {field.name for field in PEOPLE.fields})


def _export_people(domain: Domain) -> Iterator[Sequence[Any]]:
    extras = _attribute_names(domain)
    people = Person.objects.filter(realm=domain.realm)
    # Sorted here, because databases do not agree on the order of text.
    for *columns, held in sorted(people.values_list("key", *COLUMNS, "attributes")):
        country = held.get("country", "")
        yield (
            *columns,
            "NAM" if country == "NA" else country,  # Namibia's short code reads as a blank.
            ", ".join(held.get("languages", ())),
            *(held.get(name, "") for name in ("age_band", *extras)),
        )


def _load_friends(records: Records, writer: Writer) -> None:
    user, friend = records.columns["user"], records.columns["friend"]
    keys = list(dict.fromkeys(user.values + friend.values))
    id_of = dict(zip(keys, writer.people(keys).tolist(), strict=True))
    one, other = (
        np.array([id_of[key] for key in column.values], np.int64)[column.codes]
        for column in (user, friend)
    )
    writer.leave_out(_("a person is named as their own friend"), int((one == other).sum()))
    low, high = np.minimum(one, other), np.maximum(one, other)
    pairs = np.unique(_paired(low, high)[one != other])
    for batch in writer.batches("friends", len(pairs), FRIENDSHIPS_PER_BATCH):
        firsts, seconds = pairs[batch] >> 32, (pairs[batch] & 0xFFFFFFFF) - _OFFSET
        # Ended ones too, which is how an unfriending or a block outlasts an import.
        stored = Friendship.objects.filter(first__gte=firsts[0], first__lte=firsts[-1])
        new = ~np.isin(pairs[batch], _paired(*packed(stored, "first", second=np.int64)))
        with writer.transaction():
            columns = {"first_id": firsts[new].tolist(), "second_id": seconds[new].tolist()}
            writer.insert(Friendship, columns)
        writer.count("friends", len(new), created=int(new.sum()))


def _paired(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Each pair as one number, which sorts as the pairs do."""
    return (firsts << 32) + (seconds + _OFFSET)


def _export_friends(domain: Domain) -> list[list[str]]:
    friendships = Friendship.objects.current().filter(first__realm=domain.realm)
    return sorted(map(sorted, friendships.values_list("first__key", "second__key").iterator()))


PEOPLE = Kind(
    "people",
    [
        replace(USER, synonyms=(*USER.synonyms, "id", "key", "student id")),
        Field("name", cells.line(MAX_NAME), synonyms=("full name", "display name")),
        Field("email", _email, synonyms=("email address", "mail")),
        Field("country", _country, synonyms=("country code",)),
        Field("languages", languages, synonyms=("language",)),
        Field("age_band", _age_band, synonyms=("age group", "age range")),
    ],
    unique=("user",),
    load=_load_people,
    export=_export_people,
    extras=_attribute_names,
    description=gettext_lazy("Names, addresses and other facts about people."),
)

FRIENDS = Kind(
    "friends",
    [
        replace(USER, synonyms=(*USER.synonyms, "user 1", "source", "from")),
        Field("friend", cells.key, required=True, synonyms=("friend id", "user 2", "target", "to")),
    ],
    unique=("user", "friend"),
    load=_load_friends,
    export=_export_friends,
    people=("user", "friend"),
    description=gettext_lazy("Pairs of people who are friends."),
)
