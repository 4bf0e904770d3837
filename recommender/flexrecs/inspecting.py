"""All that the workbench says about a text: its fault, or its SQL and what each step gives."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.flexrecs import actions, drafts, running
from recommender.flexrecs.compiler.program import PREVIEW_ROWS
from recommender.flexrecs.language import Workflow, WorkflowError
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.relations import Ask
from recommender.models import Domain, Viewer
from recommender.models.domain import require_staff

# After this long, no further step is previewed.
SECONDS = 5.0


class Listed(NamedTuple):
    key: str
    title: str
    score: float
    reason: str


class Trial(NamedTuple):
    """The workflow's own output, before any list's filters."""

    items: list[Listed]
    total: int
    too_few: bool
    seconds: float
    steps: dict[str, drafts.Preview]


@dataclass
class Inspection:
    # None if the text cannot be read.
    workflow: Workflow | None = None
    error: str = ""
    # The step at fault, if one is.
    step: str = ""
    sql: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    trial: Trial | None = None


def inspect(
    actor: Viewer,
    domain: Domain,
    text: str,
    parameters: Mapping[str, Any],
    *,
    run: bool = False,
    item: str = "",
) -> Inspection:
    """It runs as the actor, about `item` if that is a key. Nobody else can be named."""
    require_staff(actor)
    found = Inspection()
    try:
        found.workflow = workflow = parse(text)
        actions.check_home(workflow, domain.key)
        drafts.check(domain, workflow)
        found.sql, found.parameters = drafts.sql(domain, workflow, parameters), parameters
        if run:
            found.trial = _tried(domain, workflow, _ask(actor, domain, workflow, item), parameters)
    except Refused as error:
        found.error, found.step = str(error), error.step if isinstance(error, WorkflowError) else ""
    return found


def _ask(actor: Viewer, domain: Domain, workflow: Workflow, key: str) -> Ask:
    me, key = actor.person_id or 0, key.strip()
    if "item" not in workflow.subjects or (not key and "person" in workflow.subjects):
        return Ask(me, me)
    keys = domain.current_keys([key]) if key and key.isprintable() else []
    if item := domain.listed().filter(key__in=keys).values_list("pk", flat=True).first():
        return Ask(me, me, item)
    raise Refused(_("To run it for an item, give the key of one that this catalogue lists."))


def _tried(domain: Domain, workflow: Workflow, ask: Ask, parameters: Mapping[str, Any]) -> Trial:
    start = time.perf_counter()
    result = running.run(domain, workflow, ask, parameters)
    seconds, best = time.perf_counter() - start, result.rows[:PREVIEW_ROWS]
    named = domain.listed().filter(pk__in=[row.item for row in best])
    names = {pk: (key, title) for pk, key, title in named.values_list("pk", "key", "title")}
    items = [Listed(*names[r.item], r.score, result.reason(r)) for r in best if r.item in names]
    steps = {}
    for name in workflow.steps:
        if time.perf_counter() - start > SECONDS:
            break
        try:
            # The values that gave the list, which may be those of `otherwise`.
            steps[name] = drafts.preview(domain, workflow, name, ask, result.values)
        except WorkflowError as error:
            raise WorkflowError(error.cause, error.step or name) from None
    return Trial(items, len(result.rows), result.too_few, seconds, steps)
