"""The `communities` and `memberships` files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Q
from django.utils.translation import gettext_lazy

from communities.actions.admission import settle_waiting
from communities.imported_duplicates import redirected, survivors
from communities.models import Community, Membership
from communities.models.community import recount
from recommender.importing.items import export_items, item_fields, load_items
from recommender.importing.kinds import TIME, USER, Kind, by_people
from recommender.importing.records import Records
from recommender.importing.tables import Field, cells
from recommender.importing.writer import Writer
from recommender.models import Domain, Item
from recommender.sql import Among, packed

MEMBERSHIPS_PER_BATCH = 100_000
RECOUNTS_PER_BATCH = 2000

_KEY_NAMES = ("item id", "community", "community id", "group", "group id")
# A file's field, the column that holds it, and the column's value when the cell is blank.
_DETAILS = {"time": ("joined", None), "activity": ("activity", 0), "hidden": ("hidden", False)}


def _load_communities(records: Records, writer: Writer) -> None:
    owners = records.repeated.get("owner", [])
    keys = list(dict.fromkeys(key for its_owners in owners for key in its_owners))
    person = dict(zip(keys, writer.people(keys).tolist(), strict=True))

    def add_owners(batch: slice, ids: list[int]) -> set[int]:
        pairs = [
            (person[key], pk) for pk, its in zip(ids, owners[batch], strict=False) for key in its
        ]
        owning = [(who, pk) for who, pk in pairs if pk not in survivor]
        helping = [(who, survivor[pk]) for who, pk in pairs if pk in survivor]
        return _make_owners(writer, owning) | _add_moderators(writer, helping)

    survivor = survivors()
    load_items(records, writer, add_owners)
    if "visibility" in records.columns and not writer.dry_run:
        asked = Community.objects.filter(pk__in=Membership.objects.requested().values("community"))
        for community in asked.exclude(visibility=Item.Visibility.MODERATED):
            with writer.transaction():
                settle_waiting(Community.objects.lock(community))


def _add_moderators(writer: Writer, pairs: list[tuple[int, int]]) -> set[int]:
    """A merged community's owners moderate the survivor, unless they already have a standing."""
    theirs = Membership.objects.filter(person__in=Among([person for person, _pk in pairs]))
    new = set(pairs) - set(theirs.values_list("person", "community"))
    return _add(writer, sorted(new), Membership.Role.MODERATOR)


def _add(writer: Writer, pairs: list[tuple[int, int]], role: Membership.Role) -> set[int]:
    people, communities = zip(*pairs, strict=True) if pairs else ((), ())
    roles = [role.value] * len(pairs)
    writer.insert(Membership, {"person_id": people, "community_id": communities, "role": roles})
    if pairs and not writer.dry_run:
        recount(communities)
    return set(communities)


def _make_owners(writer: Writer, pairs: list[tuple[int, int]]) -> set[int]:
    """Make each person an owner of the community, unless that was settled on the site."""
    theirs = Membership.objects.filter(person__in=Among([person for person, _pk in pairs]))
    stored = {(m.person_id, m.community_id): m for m in writer.locked(theirs)}
    new = [pair for pair in pairs if pair not in stored]
    raised = [
        m for pair in pairs if (m := stored.get(pair)) and not m.edited and m.role != m.Role.OWNER
    ]
    writer.update(Membership, "role", {m.pk: Membership.Role.OWNER.value for m in raised})
    return _add(writer, new, Membership.Role.OWNER) | {m.community_id for m in raised}


def _export_communities(domain: Domain) -> Iterator[Sequence[Any]]:
    owners = defaultdict(list)
    owning = Membership.objects.current().filter(role=Membership.Role.OWNER)
    for pk, key in owning.values_list("community", "person__key"):
        owners[pk].append(key)
    merged = set(Item.objects.filter(pk__in=Among(list(survivors()))).values_list("key", flat=True))
    return (row for row in export_items(domain, owners) if row[0] not in merged)


def _load_memberships(records: Records, writer: Writer) -> None:
    user, item = records.columns["user"], records.columns["item"]
    community_ids = writer.items(item.values)
    people, communities = writer.people(user.values)[user.codes], community_ids[item.codes]
    survivor = survivors()
    records, people, communities = redirected(records, people, communities, survivor)
    for batch in writer.batches("memberships", records.count, MEMBERSHIPS_PER_BATCH):
        details = {
            field: records.values(field, batch) for field in _DETAILS.keys() & records.columns
        }
        _upsert(writer, people[batch], communities[batch], details)
    if not writer.dry_run:
        for batch in writer.batches("sizes", len(community_ids), RECOUNTS_PER_BATCH):
            with writer.transaction():
                ids = [survivor.get(pk, pk) for pk in community_ids[batch].tolist()]
                # Or a join that commits meanwhile would be missing from the count.
                held = Item.objects.filter(pk__in=Among(ids)).select_for_update(no_key=True)
                recount(list(held.order_by("pk").values_list("pk", flat=True)))


def _upsert(
    writer: Writer, people: np.ndarray, communities: np.ndarray, details: dict[str, list[Any]]
) -> None:
    theirs = Membership.objects.filter(person__in=Among(np.unique(people).tolist()))
    stored_people, stored_communities = packed(theirs, "person", community=np.int64)
    known = np.isin((people << 32) + communities, (stored_people << 32) + stored_communities)
    new = np.flatnonzero(~known)
    # A batch is a few people in many communities. In this order it fills index pages in turn.
    new = new[np.argsort(communities[new], kind="stable")]
    columns = {"person_id": people[new].tolist(), "community_id": communities[new].tolist()}
    for field, values in details.items():
        column, blank = _DETAILS[field]
        columns[column] = [blank if values[i] is None else _stored(field, values[i]) for i in new]

    updated: set[int] = set()
    with writer.transaction():
        if details and known.any():
            pairs = zip(people.tolist(), communities.tolist(), strict=True)
            updated = _update(writer, theirs, {pair: i for i, pair in enumerate(pairs)}, details)
        writer.insert(Membership, columns)
    writer.count("memberships", len(people), created=len(new), updated=len(updated))


def _update(
    writer: Writer, stored: Any, position: dict[tuple[int, int], int], details: dict[str, list[Any]]
) -> set[int]:
    """Bring the details of stored memberships in line with the file. Returns the ids changed."""
    columns = [_DETAILS[field][0] for field in details]
    rows = writer.locked(stored.filter(Q(edited=False) | Q(chose_hidden=False)))
    changes: dict[str, dict[int, Any]] = {field: {} for field in details}
    for pk, person, community, edited, *values in rows.values_list(
        "pk", "person", "community", "edited", *columns
    ):
        if (i := position.get((person, community))) is not None:
            for field, value in zip(details, values, strict=True):
                hides = field == "hidden" and details[field][i]
                if details[field][i] not in (None, value) and (hides or not edited):
                    changes[field][pk] = _stored(field, details[field][i])
    for field, values in changes.items():
        writer.update(Membership, _DETAILS[field][0], values)
    if any(changes.get("hidden", {}).values()):
        writer.withdraw()
    return set().union(*changes.values())


def _stored(field: str, value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if field == "time" else value


def _export_memberships(domain: Domain) -> Iterator[Sequence[Any]]:
    current = Membership.objects.current()
    return by_people(domain, current, "community", "joined", "activity", "hidden")


COMMUNITIES = Kind(
    "communities",
    item_fields(Field("item", cells.key, required=True, synonyms=(*_KEY_NAMES, "id", "key"))),
    unique=("item",),
    repeatable=("category", "owner"),
    people=("owner",),
    load=_load_communities,
    export=_export_communities,
    description=gettext_lazy("Each community’s title, category and owners."),
)

MEMBERSHIPS = Kind(
    "memberships",
    [
        USER,
        Field("item", cells.key, required=True, synonyms=_KEY_NAMES),
        TIME,
        Field("activity", cells.number(minimum=0), synonyms=("weight", "posts")),
        Field("hidden", cells.flag, synonyms=("is hidden",)),
    ],
    unique=("user", "item"),
    load=_load_memberships,
    export=_export_memberships,
    description=gettext_lazy("Who belongs to which community."),
)
