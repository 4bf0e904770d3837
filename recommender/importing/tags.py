"""The `tags` file, which every catalogue takes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.importing.feedback import given, moment_of, stored_time
from recommender.importing.items import ITEM
from recommender.importing.kinds import TIME, USER, Kind, by_people
from recommender.importing.records import Records
from recommender.importing.tables import Field, cells
from recommender.importing.tables.cells import CONTROL
from recommender.importing.writer import Writer
from recommender.models import Alias, Domain, Tag, Tagging
from recommender.models.tags import MAX_TAG
from recommender.sql import Among
from recommender.tags import counts

ROWS_PER_BATCH = 20_000

_line = cells.line(MAX_TAG)


def _name(cell: str) -> str | None:
    name = _line(cell)
    if name and CONTROL.search(name):
        raise ValueError("holds a control character. Remove it")
    return name


def _load(records: Records, writer: Writer) -> None:
    user, item, tag = (records.columns[name] for name in ("user", "item", "tag"))
    item_ids = writer.items(item.values)
    triples = np.column_stack(
        [
            item_ids[item.codes],
            writer.people(user.values)[user.codes],
            _tag_ids(writer, tag.values)[tag.codes],
        ]
    )
    # In the order of the table's index, and once for spellings that differ only in case.
    triples, first = np.unique(triples, axis=0, return_index=True)
    writer.leave_out(_("another row gives the same tag"), records.count - len(first))
    if writer.domain.anonymous:
        # Or staff could import a guess under a student's old key, and see whether the count rose.
        claimed = Alias.objects.filter(realm=writer.domain.realm).values_list("person", flat=True)
        is_theirs = np.isin(triples[:, 1], list(claimed))
        writer.leave_out(
            _("the student has an account, and tags for themselves"), int(is_theirs.sum())
        )
        triples, first = triples[~is_theirs], first[~is_theirs]
    times = given(records, "time", slice(None), records.count)
    for batch in writer.batches("taggings", len(first), ROWS_PER_BATCH):
        keys = map(tuple, triples[batch].tolist())
        _add(writer, dict(zip(keys, (times[at] for at in first[batch].tolist()), strict=True)))
    if not writer.dry_run:
        counts.recount(item_ids.tolist())


def _tag_ids(writer: Writer, names: Sequence[str]) -> np.ndarray:
    keys = [Tag.key_of(name) for name in names]
    spellings: dict[str, str] = {}
    for key, name in zip(keys, names, strict=True):
        spellings.setdefault(key, name)
    columns = {"key": list(spellings), "name": list(spellings.values())}
    found = writer.named("tags", Tag, "key", columns, realm=writer.domain.realm)
    ids = dict(zip(spellings, found, strict=True))
    return np.array([ids[key] for key in keys], np.int64)


def _add(writer: Writer, times: dict[Any, Any]) -> None:
    """A stored row stays as it is, so a withdrawal stands."""
    theirs = Tagging.objects.filter(item__in=Among(list({key[0] for key in times})))
    new, repeated = dict(times), {}
    with writer.transaction():
        for row in theirs.values_list("item", "person", "tag", "pk", "imported"):
            if row[:3] in new:
                del new[row[:3]]
                if not row[4] and writer.domain.anonymous:
                    repeated[row[3]] = True
        columns = {
            name: [key[at] for key in new]
            for at, name in enumerate(("item_id", "person_id", "tag_id"))
        }
        stamps = [stored_time(time) or 0 for time in new.values()]
        writer.insert(Tagging, columns | {"time": stamps, "imported": [True] * len(new)})
        # These pass for new, or a trial file would tell staff who had given a tag.
        writer.update(Tagging, "imported", repeated)
    writer.count("taggings", len(times), len(new) + len(repeated))


def _export(domain: Domain) -> Iterator[Sequence[Any]]:
    rows = Tagging.objects.counted()
    if domain.anonymous:
        rows = rows.filter(imported=True)
    for user, item, name, time in by_people(domain, rows, "item", "tag__name", "time"):
        yield user, item, name, moment_of(time)


TAGS = Kind(
    "tags",
    [
        USER,
        ITEM,
        Field("tag", _name, required=True, synonyms=("tag name", "label", "keyword")),
        TIME,
    ],
    unique=("user", "item", "tag"),
    load=_load,
    export=_export,
    items=("item",),
    description=gettext_lazy("The words that people put on items."),
)
