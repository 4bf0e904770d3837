"""A compiled workflow: one statement for each shape that its parameters can give it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection

from recommender.flexrecs.compiler import blending, sources
from recommender.flexrecs.compiler.scope import Argument, Compilation, Label
from recommender.flexrecs.compiler.statement import Statement, union
from recommender.flexrecs.compiler.steps import Walk, blaming, fixed
from recommender.flexrecs.compiler.tables import Extended, Table
from recommender.flexrecs.language import Workflow
from recommender.flexrecs.relations import Ask, Relation
from recommender.flexrecs.standard import relations_of
from recommender.models import Domain
from recommender.sql.statements import Slot

PREVIEW_ROWS = 20


class Program(NamedTuple):
    sql: str
    parameters: list[Any]
    computed: Mapping[str, Relation | str]
    reasons: list[tuple[str, dict[str, Label]]]
    # Whether it aggregates people.
    grouped: bool
    # Of a preview. With none, its one row is a count of people.
    columns: list[str]


def compile_step(
    domain: Domain,
    workflow: Workflow,
    library: Mapping[str, Workflow],
    values: Mapping[str, Any],
    ask: Ask,
    step: str = "",
) -> Program:
    """The whole workflow, or else the preview of one step."""
    shape = tuple(
        values[name] if its.type in ("choice", "boolean") else values[name] == ""
        for name, its in workflow.parameters.items()
    )
    own = ask.viewer in (0, ask.person)
    held_out = ask.held_out is not None
    return _compiled(domain, workflow, tuple(library.values()), shape, own, held_out, step)


@lru_cache(maxsize=512)
def _compiled(
    domain: Domain,
    workflow: Workflow,
    library: tuple[Workflow, ...],
    shape: tuple[Any, ...],
    own: bool,
    held_out: bool,
    step: str,
) -> Program:
    by_name = {other.name: other for other in (*library, workflow)}
    sql = Statement(connection.vendor)
    shared = Compilation(domain, relations_of(domain), by_name, sql, own, held_out)
    sources.relation(shared, "items")
    arguments = {}
    for (name, parameter), given in zip(workflow.parameters.items(), shape, strict=True):
        if parameter.type in ("choice", "boolean"):
            arguments[name] = fixed(parameter, given)
        else:
            slot = Slot(f"${name}")
            arguments[name] = Argument("" if given else slot, slot, parameter.type, free=True)
    walk = Walk(shared, workflow, arguments)
    columns, select = _preview(shared, walk.step(step)) if step else ([], _output(walk))
    text, parameters = sql.finish(select)
    return Program(text, parameters, shared.computed, shared.reasons, bool(shared.groups), columns)


def _output(walk: Walk) -> str:
    """Rows of RANKED, best first. A row with no item says that a group was too small."""
    table = walk.output()
    with blaming(walk.workflow.output):
        rows = [f"SELECT {blending.NAMES} FROM {blending.ranked(walk.scope(), table)}"]
    nothing = ", ".join(["NULL"] * len(blending.RANKED))
    rows += [f"SELECT {nothing} WHERE NOT EXISTS (SELECT 1 FROM {g})" for g in walk.shared.groups]
    return f"{union(rows)}\nORDER BY score DESC, count DESC NULLS LAST, item"


def _preview(shared: Compilation, result: Table | Extended) -> tuple[list[str], str]:
    """Rows that start with their number in all, and show an item by its key."""
    sql = shared.sql
    table = result
    if isinstance(table, Extended):
        table = table.base or sources.mine(shared, table.entries)
    if table.personal:
        kept = shared.listed("b.item") if "item" in table.columns else "1 = 1"
        people = union(f"SELECT person FROM {branch} b WHERE {kept}" for branch in table.branches)
        return [], f"SELECT COUNT(DISTINCT person) FROM ({people}) p"
    key = f"(SELECT {sql.column('key')} FROM {shared.read['items'].sql} i WHERE i.item = {{}})"
    cells = [
        (key if table.columns[name].type == "item" else "{}").format(f"b.{sql.column(name)}")
        for name in table.names
    ]
    order = "b.score DESC NULLS LAST, 2" if "score" in table.columns else "2"
    return table.names, (
        f"SELECT COUNT(*) OVER (), {', '.join(cells)} FROM {table.sql} b"
        f" ORDER BY {order} LIMIT {PREVIEW_ROWS}"
    )
