"""Workflows as methods to evaluate. Each runs in the database, with the held-out rows hidden."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from recommender.algorithms import MODELS, lookup
from recommender.algorithms.evaluation import Split
from recommender.algorithms.models import Model
from recommender.algorithms.models.inputs import Histories, Side, entries_where, entry_rows
from recommender.algorithms.neighbours import NO_ITEM
from recommender.builds import signals, training
from recommender.builds.personal import discreet, ranks
from recommender.builds.training import Training
from recommender.errors import Refused
from recommender.flexrecs import library, running
from recommender.flexrecs.compiler.program import compile_step
from recommender.flexrecs.hiding import hiding
from recommender.flexrecs.language import Workflow, WorkflowError
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.relations import Ask, HeldOut
from recommender.models import Domain
from recommender.serving.query import WORKFLOW

DRAFT = "draft"
# A workflow takes one statement for each person.
MOST_PEOPLE = 300
_REPORT_EVERY = 20
_NOTHING = np.zeros(0, np.int64), np.zeros(0)


class Entrant(NamedTuple):
    workflow: Workflow
    parameters: Mapping[str, Any]


def entrants(
    domain: Domain, methods: Sequence[str], draft: Mapping[str, Any] | None = None
) -> dict[str, Entrant]:
    """The methods that are workflows. `draft` has a `source`, and may have `parameters`."""
    wanted = [name for name in methods if name.startswith(WORKFLOW) or (draft and name == DRAFT)]
    known, found = library.workflows(domain) if wanted else {}, {}
    for method in wanted:
        try:
            if draft and method == DRAFT:
                found[method] = Entrant(parse(draft["source"]), draft.get("parameters", {}))
            else:
                found[method] = Entrant(library.among(known, method.removeprefix(WORKFLOW)), {})
            workflow, given = found[method]
            if "person" not in workflow.subjects:
                raise Refused(_("Only lists for a person can be scored, and it is `for` an item."))
            ask = Ask(held_out=HeldOut())
            compile_step(domain, workflow, known, workflow.values(given), ask)
        except Refused as error:
            raise Refused(f"{method}: {error}") from None
    return found


class Runner:
    """Makes workflows' lists on one split of `data`."""

    def __init__(self, domain: Domain, data: Training, by_time: bool, alive: Callable[[], None]):
        self.domain, self.data, self.by_time, self.alive = domain, data, by_time, alive
        self._fitted: dict[str, tuple[Model, Training, Any]] = {}

    def lists(self, entrant: Entrant, split: Split, rows: np.ndarray, k: int) -> np.ndarray:
        """For each of these rows, the columns of its best `k` items."""
        data, others = self.data, library.workflows(self.domain)
        hidden, found = self._hidden(split), np.full((len(rows), k), NO_ITEM, np.int32)
        people, items = hidden >> 32, hidden & 0xFFFFFFFF
        sizes = np.bincount(split.train.indices, minlength=len(data.items))
        with hiding(_zipped(people, items), _zipped(data.items, sizes)):
            for at, row in enumerate(rows.tolist()):
                if at % _REPORT_EVERY == 0:
                    self.alive()
                person, had = int(data.people[row]), data.items[split.train[[row]].indices]
                scores = partial(self._scores, split, hidden, person)
                ask = Ask(
                    person, held_out=HeldOut(frozenset(items[people == person].tolist()), scores)
                )
                best = self._run(entrant, ask, set(had.tolist()), others)
                columns = lookup.positions(data.items, np.array(best, np.int64))
                columns = columns[columns >= 0][:k]
                found[at, : len(columns)] = columns
        return found

    def _run(
        self, entrant: Entrant, ask: Ask, had: set[int], others: Mapping[str, Workflow]
    ) -> list[int]:
        workflow, given = entrant
        try:
            result = running.run(self.domain, workflow, ask, given, excluded=had, others=others)
        except WorkflowError as error:
            raise Refused(f"{workflow.name}: {error}") from None
        return [row.item for row in result.rows]

    def _hidden(self, split: Split) -> np.ndarray:
        """A time split also hides later ratings that are not among the likes, such as low ones."""
        hidden = _pairs(self.data, split.test)
        if self.by_time and split.side.times is not None:
            sources = signals.rating_sources(self.domain, "")
            rated = signals.of_items(self.domain, self.data.items, sources)
            later = rated.where(rated.time > np.nanmax(split.side.times))
            pairs = later.person.astype(np.int64) << 32 | later.item
            hidden = np.union1d(hidden, np.setdiff1d(pairs, _pairs(self.data, split.train)))
        return hidden

    def _scores(
        self, split: Split, hidden: np.ndarray, person: int, name: str
    ) -> tuple[np.ndarray, np.ndarray]:
        """What a `model` step reads: the scores of a model that never saw the hidden rows."""
        if name not in self._fitted:
            self._fitted[name] = self._fit(split, hidden, name)
        model, data, matrix = self._fitted[name]
        (row,) = lookup.positions(data.people, np.array([person])).tolist()
        if row < 0:
            return _NOTHING
        history = matrix[[row]]
        groups = split.side.groups if data is self.data else None
        values = model.score(Histories(history, groups and [groups[row]]))[0]
        kept = np.isfinite(values) & (values > (-np.inf if model.scale else 0))
        kept[history.indices] = False
        return data.items[kept], values[kept]

    def _fit(self, split: Split, hidden: np.ndarray, name: str) -> tuple[Model, Training, Any]:
        data, matrix, side = self.data, split.train, split.side
        if not ranks(name):
            data = training.ratings(self.domain)
            matrix = entries_where(data.matrix(), ~np.isin(_pairs(data, data.matrix()), hidden))
            side = Side(signals.scale_of(self.domain))
        return MODELS[name](**discreet(self.domain, name)).fit(matrix, side), data, matrix


def _pairs(data: Training, matrix: Any) -> np.ndarray:
    return data.people[entry_rows(matrix)].astype(np.int64) << 32 | data.items[matrix.indices]


def _zipped(first: np.ndarray, second: np.ndarray) -> list[tuple[int, int]]:
    return list(zip(first.tolist(), second.tolist(), strict=True))
