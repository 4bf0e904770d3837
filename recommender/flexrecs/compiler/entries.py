"""extend, and reading the entries that it attaches. They are read only for whom they are needed."""

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler import privacy
from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real, union, where
from recommender.flexrecs.compiler.tables import SIMILARITY, Extended, Table
from recommender.flexrecs.language import Extend, WorkflowError

# Of a table of entries: owner, key and value, and the two columns carried from what led to them.
ENTRY = "o, k, v, xo, x"


def extend(scope: Scope, step: Extend) -> Extended:
    base = None if scope.word(step.extend) == "me" else scope.table(step.extend)
    entries, key, value = scope.table(step.other), scope.word(step.key), scope.word(step.value)
    owner = "person" if base is None or base.personal else "item"
    if base and base.personal and "item" in base.columns:
        raise WorkflowError(_("First project these rows to `person`."))
    if base:
        base.column(owner, owner)
    entries.column(owner, owner)
    if entries.personal:
        natural = "item" if owner == "person" else "person"
        if key not in ("", natural):
            raise WorkflowError(_("For people’s rows, the key is “%s”.") % natural)
        key = natural
    elif not key:
        raise WorkflowError(_("Name the column to collect, as `key`."))
    entries.column(key)
    if value:
        entries.column(value, "number")
    extended = Extended(base, entries, owner, key, value)
    if scope.shared.guarded(*extended.tables):
        privacy.check_menus(*(table for table in extended.tables if table.personal))
    return extended


def look_up(scope: Scope, of: Extended, leader: str, by: str, *conditions: str) -> str:
    """A SELECT of the entries whose column `by` is an id in `leader`, a table of (id, xo, x).

    No owner has a key twice. CROSS JOIN makes SQLite start from the leader.
    """
    owner, key, by = (f"b.{scope.sql.column(name)}" for name in (of.owner, of.key, by))
    value = f"b.{scope.sql.column(of.value)}" if of.value else "1"
    known = f"{value} IS NOT NULL" if of.value else ""
    rows = union(
        f"SELECT {owner} AS o, {key} AS k, {real(value)} AS v, d.xo, d.x FROM {leader} d"
        f" CROSS JOIN {branch} b{where(f'{by} = d.id', known, *conditions)}"
        for branch in of.entries.branches
    )
    if of.entries.unique:
        return rows
    return f"SELECT o, k, AVG(v), xo, MAX(x) FROM ({rows}) e GROUP BY o, k, xo"


def leader(scope: Scope, select: str) -> str:
    return scope.sql.table("id, xo, x", select)


def own(scope: Scope, of: Extended) -> str:
    """The table of the asker's entries."""
    asker = scope.sql.view("id, xo, x", f"SELECT {scope.sql.slot('person')}, 0, 1")
    return scope.sql.table(
        ENTRY, look_up(scope, of, asker, "person", scope.shared.listed("b.item"))
    )


def sampled(scope: Scope, people: Table, size: int) -> str:
    """A leader of other people with their weights: the most alike, or else the newest."""
    weight = "score" if people.columns.get("score") is SIMILARITY else ""
    order = "ABS(score) DESC, person DESC" if weight else "person DESC"
    rows = union(
        f"SELECT person, {weight or 1} AS score FROM {branch} WHERE {scope.shared.others('person')}"
        for branch in people.branches
    )
    distinct = "" if weight else "DISTINCT "
    return leader(
        scope,
        f"SELECT {distinct}person, 0, {real('score')} FROM ({rows}) p"
        f" ORDER BY {order} LIMIT {size}",
    )
