"""Running a workflow for one person or item."""

import json
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from recommender.flexrecs import deadline, library, reasons, scores
from recommender.flexrecs.compiler.program import Program, compile_step
from recommender.flexrecs.compiler.scope import Label
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.relations import Ask
from recommender.models import Domain
from recommender.sql.statements import Slot, bind


class Row(NamedTuple):
    item: int
    score: float
    count: float | None  # type: ignore[assignment]
    value: float | None
    label: str | None
    why: float


@dataclass(frozen=True)
class Result:
    # Best first. The pipeline's filters have not been applied.
    rows: list[Row]
    # Some group of people had too few members for any item. In a blend, others may have had enough.
    too_few: bool
    program: Program
    values: Mapping[str, Any]
    ask: Ask
    _called: dict[Label, str] = field(default_factory=dict)

    def reason(self, row: Row) -> str:
        template, labels = self.program.reasons[int(row.why)]
        fields = {name: self._shown(label) for name, label in labels.items()}
        return reasons.filled(template, row._asdict() | fields)

    def _shown(self, label: Label) -> Any:
        if isinstance(label, Slot):
            return self.values[label.name[1:]]
        if isinstance(label, str):
            return label
        if label not in self._called:
            self._called[label] = label(self.ask)
        return self._called[label]


def run(
    domain: Domain,
    workflow: Workflow,
    ask: Ask,
    parameters: Mapping[str, Any] | None = None,
    *,
    excluded: Collection[int] = (),
    narrow: scores.Narrow | None = None,
    others: Mapping[str, Workflow] | None = None,
) -> Result:
    """The caller must have the right to the asker's list. `others` saves reading the library."""
    given = {name: v for name, v in (parameters or {}).items() if v not in ("", None)}
    values, others = workflow.values(parameters), others or library.workflows(domain)
    program = compile_step(domain, workflow, others, values, ask)
    found = execute(domain, program, values, ask, narrow)
    scored = [Row(*row) for row in found if row[0] is not None]
    rows = [row for row in scored if row.item not in excluded and math.isfinite(row.score)]
    if not rows and workflow.otherwise and not given.keys() & workflow.otherwise.keys():
        given |= workflow.otherwise
        return run(domain, workflow, ask, given, excluded=excluded, narrow=narrow, others=others)
    # A small group may agree only on what the asker has already.
    too_few = len(scored) < len(found) or (program.grouped and not rows)
    return Result(rows, too_few, program, values, ask)


def execute(
    domain: Domain,
    program: Program,
    values: Mapping[str, Any],
    ask: Ask,
    narrow: scores.Narrow | None = None,
) -> list[tuple[Any, ...]]:
    slots = {f"${name}": value for name, value in values.items()} | ask._asdict()
    for slot, source in program.computed.items():
        if isinstance(source, str):
            slots[slot] = json.dumps(scores.of_model(domain, source, ask, narrow))
        elif source.compute:
            slots[slot] = json.dumps(list(source.compute(ask)), default=float)
    return deadline.fetch(program.sql, bind(program.parameters, slots))
