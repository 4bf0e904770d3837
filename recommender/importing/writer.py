"""An import's writes: in short batches, counted, and left out in a dry run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, zip_longest
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Model, QuerySet

from recommender import sql
from recommender.builds.actions import forget
from recommender.importing.quotas import SIGNALS, require_room, take_room
from recommender.models import DOMAINS, Catalogue, Category, Domain, Item, Person

KEYS_PER_BATCH = 10_000

# Called with what is being written, how many are done, and how many there are.
Progress = Callable[[str, int, int], None]


@dataclass
class Tally:
    created: int = 0
    updated: int = 0
    unchanged: int = 0


class Writer:
    def __init__(self, domain: Domain, dry_run: bool, progress: Progress) -> None:
        self.domain, self.dry_run, self.progress = domain, dry_run, progress
        stored = Catalogue.objects.filter(key=domain.key).first()
        self.is_new = stored is None
        self.catalogue = stored or Catalogue(pk=-1)
        if self.is_new and not dry_run:
            self.catalogue = Catalogue.objects.get_or_create(key=domain.key)[0]
        self.items_name = domain.key if domain.key in DOMAINS else "items"
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self.left_out: Counter[str] = Counter()
        # Sentences for whoever started the import.
        self.notes: list[str] = []
        # How many rows were added to each table, or in a dry run would be.
        self.added: Counter[type[Model]] = Counter()
        self._wrote = self._withdrew = self._inside = False
        # What a dry run would have created gets a negative id, which matches no row.
        self._imagined: dict[tuple[type[Model], str], int] = defaultdict(count(-1, -1).__next__)

    def batches(self, what: str, total: int, size: int) -> Iterator[slice]:
        for start in range(0, total, size):
            yield slice(start, start + size)
            self.progress(what, min(start + size, total), total)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One hold of the write lock. Keep it well under a second, so that pages can write too.

        One that is opened inside another is part of it.
        """
        if self.dry_run or self._inside:
            yield
            return
        with transaction.atomic():
            # Files and batches take turns. The site's own actions lock their items first.
            if self.domain.key not in DOMAINS:
                self.catalogue = Catalogue.objects.lock(self.domain.key)
            self._inside = True
            try:
                yield
            finally:
                self._inside = False
            if self._withdrew:
                forget(self.domain.key)
            elif self._wrote:
                self.domain.mark_changed()
            self._wrote = self._withdrew = False

    def locked(self, rows: QuerySet[Any, Any]) -> QuerySet[Any, Any]:
        """The rows, safe from an edit on the site until the transaction ends."""
        return rows if self.dry_run else rows.select_for_update()

    def insert(self, model: type[Model], columns: Mapping[str, Sequence[Any]]) -> None:
        rows = len(next(iter(columns.values())))
        self.added[model] += rows
        if not self.dry_run and rows:
            if model is Item:
                require_room(self.catalogue, {Item: rows})
            elif model in SIGNALS:
                take_room(self.catalogue, rows)
            sql.insert(model, columns)
            self._wrote = True

    def update(self, model: type[Model], column: str, values: Mapping[int, Any]) -> None:
        if not self.dry_run and values:
            sql.update(model, column, values)
            self._wrote = True

    def delete(self, rows: QuerySet[Any]) -> None:
        if not self.dry_run and rows.delete()[0]:
            self._wrote = True

    def withdraw(self) -> None:
        """This transaction hides something that the builds have counted."""
        self._withdrew = True

    def people(self, keys: Sequence[str]) -> np.ndarray:
        """The ids of the people with these distinct keys, who are created if unknown."""
        ids: list[int] = []
        for batch in self.batches("people", len(keys), KEYS_PER_BATCH):
            with self.transaction():
                found, new = self._resolve(Person, keys[batch], {}, realm=self.domain.realm)
            ids += found
            self.count("people", len(found), created=len(new))
        return np.array(ids, np.int64)

    def items(self, keys: Sequence[str]) -> np.ndarray:
        """The ids of the items with these distinct keys, which are created if unknown."""
        ids: list[int] = []
        for batch in self.batches(self.items_name, len(keys), KEYS_PER_BATCH):
            with self.transaction():
                found, new = self.find_items(keys[batch])
            ids += found
            self.count(self.items_name, len(found), created=len(new))
        return np.array(ids, np.int64)

    def named(
        self,
        what: str,
        model: type[Model],
        key: str,
        columns: Mapping[str, Sequence[Any]],
        **scope: Any,
    ) -> list[int]:
        """The ids of the rows whose unique `key` is in `columns`, which describe the new ones."""
        ids: list[int] = []
        for batch in self.batches(what, len(columns[key]), KEYS_PER_BATCH):
            others = {name: values[batch] for name, values in columns.items() if name != key}
            with self.transaction():
                found, new = self._resolve(model, columns[key][batch], others, key, **scope)
            ids += found
            self.count(what, len(found), created=len(new))
        return ids

    def find_items(
        self, keys: Sequence[str], titles: Sequence[Any] = (), texts: Sequence[Any] = ()
    ) -> tuple[list[int], dict[str, int]]:
        """Inside a transaction: the items' ids, and the keys and ids of those that are new.

        A new item starts with its title and text, so that the search index reads it only once.
        """
        initial = {
            # A missing title is the key.
            "title": [title or key for key, title in zip_longest(keys, titles)],
            "text": [text or "" for _key, text in zip_longest(keys, texts)],
        }
        ids, new = self._resolve(Item, keys, initial, catalogue_id=self.catalogue.pk)
        if new and not self.dry_run:
            self.domain.adopt(list(new.values()), list(new))
        return ids, new

    def find_categories(self, names: Sequence[str]) -> list[int]:
        """Inside a transaction: their ids. A new one is spelled as it first comes."""
        spelled: dict[str, str] = {}
        keys = [Category.key_of(name) for name in names]
        for key, name in zip(keys, names, strict=True):
            spelled.setdefault(key, name)
        initial = {"name": list(spelled.values())}
        ids, _new = self._resolve(Category, list(spelled), initial, catalogue_id=self.catalogue.pk)
        return list(map(dict(zip(spelled, ids, strict=True)).__getitem__, keys))

    def count(self, what: str, total: int, created: int = 0, updated: int = 0) -> None:
        tally = self.tallies[what]
        tally.created += created
        tally.updated += updated
        tally.unchanged += total - created - updated

    def leave_out(self, reason: str, rows: int) -> None:
        self.left_out += Counter({reason: rows})

    def _resolve(
        self,
        model: type[Model],
        keys: Sequence[str],
        initial: Mapping[str, Sequence[Any]],
        field: str = "key",
        **scope: Any,
    ) -> tuple[list[int], dict[str, int]]:
        def look_up(wanted: Sequence[str]) -> dict[str, int]:
            among = {f"{field}__in": sql.Among(wanted, text=True)}
            return dict(model._default_manager.filter(**among, **scope).values_list(field, "pk"))

        ids = look_up(keys)
        missing = [key for key in keys if key not in ids]
        columns = {name: [value] * len(missing) for name, value in scope.items()}
        for name, values in initial.items():
            columns[name] = [v for key, v in zip(keys, values, strict=True) if key not in ids]
        self.insert(model, {field: missing, **columns})
        if self.dry_run:
            ids |= {key: self._imagined[model, key] for key in missing}
        elif missing:
            ids |= look_up(missing)
        return [ids[key] for key in keys], {key: ids[key] for key in missing}
