"""Comparing people with the asker, and items with items, in a bounded amount of work."""

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler import comparisons, entries, privacy
from recommender.flexrecs.compiler.comparisons import COMPARISONS, TOTALS
from recommender.flexrecs.compiler.entries import ENTRY, leader, look_up
from recommender.flexrecs.compiler.relational import matching
from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real, union
from recommender.flexrecs.compiler.tables import SIMILARITY, Extended, Table
from recommender.flexrecs.language import COMPARED, Recommend, WorkflowError
from recommender.flexrecs.relations import PERSON

# In samples: how many rows are read to find neighbours, and to stand for several items' people.
DRAWN, FOLLOWED = 8, 2
# An item's size may lag, so each is taken to cost at least this many rows.
LEAST_COST = 5


def of_people(scope: Scope, step: Recommend, name: str, them: Extended, me: Extended) -> Table:
    """Each person's likeness to the asker."""
    if them.base is None or me.base is not None:
        raise WorkflowError(_("People are compared against `me`, extended."))
    sql, shared, comparison = scope.sql, scope.shared, COMPARISONS[name]
    tables, free_top = [*them.tables, *me.tables], scope.argument(step.top).free
    if shared.guarded(*them.tables) and free_top:
        raise WorkflowError(_("For people, `top` is a fixed number or a choice."))
    if shared.guarded(*them.tables) and them.value:
        privacy.check_whole(*them.tables)
    mine = entries.own(scope, me)
    candidates = _candidates(scope, them, them.base, mine, step.sample or COMPARED)
    x = f"(SELECT m.v FROM {mine} m WHERE m.k = t.k)" if me.value else "1"
    needed = f"+b.item IN (SELECT k FROM {mine})"
    if comparison.needs_y:
        needed, x = shared.listed("b.item"), f"CASE WHEN k IN (SELECT k FROM {mine}) THEN {x} END"
    theirs = sql.view(ENTRY, look_up(scope, them, candidates, "person", needed))
    pairs = f"SELECT o, k, v, xo, {x} FROM {theirs} t"
    if me.value:
        pairs = f"SELECT * FROM {sql.table(ENTRY, pairs)}"
    # Likeness in one value would be a way to select on it.
    least = max(step.least, 2 if them.value and shared.guarded(*them.tables) else 1)
    source = comparisons.summed(scope, comparison, pairs, least, comparison.needs_y)
    if comparison.needs_x:
        source += " CROSS JOIN " + sql.table("xn, xq, f", f"SELECT {TOTALS}, 1 FROM {mine}")
    scored = comparisons.scored(scope, step, comparison, source, step.shrink)
    best = f" ORDER BY score DESC, o DESC{comparisons.limit(scope, step)}"
    return Table(
        (sql.table("person, score", f"SELECT o, score FROM {scored}{best}"),),
        {"person": PERSON, "score": SIMILARITY},
        secret=any(table.secret for table in them.tables),
        free=any(table.free for table in tables) or free_top,
        picked=any(table.picked for table in them.tables),
        small=True,
    )


def _candidates(scope: Scope, them: Extended, group: Table, mine: str, size: int) -> str:
    """Those of the group who share most of the asker's rarest items, and then any others."""
    rarest = _rarest(scope, them.entries, f"SELECT k FROM {mine}", size, DRAWN, 2)
    # Each shared item counts about one, and the rarer breaks a tie.
    drawn = [
        f"SELECT b.person, 1000 + 1000 / (d.xo + 1) AS worth FROM {rarest} d CROSS JOIN {branch} b"
        " WHERE b.item = d.id AND b.person > d.x"
        for branch in them.entries.branches
    ]
    drawn.append(f"SELECT id, 0 FROM {entries.sampled(scope, group, size)}")
    counted = scope.sql.table(
        "person, n", f"SELECT person, SUM(worth) FROM ({union(drawn)}) p GROUP BY person"
    )
    return leader(
        scope,
        f"SELECT person, 0, 1 FROM {counted} b WHERE {scope.shared.others('person')}"
        f" AND {matching(scope, group, ['person'])} ORDER BY n DESC, person DESC LIMIT {size}",
    )


def _rarest(scope: Scope, rows: Table, ids: str, size: int, samples: int, least: int) -> str:
    """A leader of the smallest of some items, while `samples` lasts; last, those under `least`.

    `xo` is an item's size, and its newest `size` people are those with ids above `x`.
    """
    sql, held = scope.sql, f"i.{scope.sql.column('size')}"
    spent = f"SUM({sql.clamp(held, LEAST_COST, size)}) OVER (ORDER BY {held} < {least}, {held}, id)"
    priced = (
        f"SELECT id, {held} AS size, {spent} AS spent FROM {sql.view('id', ids)} m"
        f" CROSS JOIN {scope.shared.read['items'].sql} i WHERE i.item = m.id"
    )
    edges = ", ".join(
        f"COALESCE((SELECT person FROM {branch} WHERE item = r.id"
        f" ORDER BY person DESC LIMIT 1 OFFSET {size}), 0)"
        for branch in rows.branches
    )
    return leader(
        scope,
        f"SELECT id, size, {sql.greatest}({edges}, 0) FROM ({priced}) r"
        f" WHERE spent <= {size * samples}",
    )


def of_items(scope: Scope, step: Recommend, name: str, them: Extended, these: Extended) -> str:
    """A table of (o, xo, n, score): each item of `them` against each other one of `these`."""
    assert these.base
    sql, shared, comparison = scope.sql, scope.shared, COMPARISONS[name]
    guarded = shared.guarded(them.entries, these.entries)
    if guarded and (them.value or these.value):
        privacy.check_whole(them.entries, these.entries)
    least = max(step.least, shared.domain.min_raters if guarded else 1)
    ids, newest = f"SELECT DISTINCT item FROM {these.base.sql}", []
    if these.entries.personal:
        subjects = _rarest(
            scope, these.entries, ids, step.sample or COMPARED, FOLLOWED, max(least, 2)
        )
        newest.append("b.person > d.x")
    else:
        subjects = leader(scope, f"SELECT item, 0, 0 FROM ({ids}) t")
    part = sql.table(ENTRY, look_up(scope, these, subjects, "item", *newest))
    others = [shared.others("b.person")] if guarded else []
    keys = sql.view("id, xo, x", f"SELECT k, o, v FROM {part}")
    pairs = look_up(scope, them, keys, them.key, "b.item <> d.xo", *others)
    source = sums = comparisons.summed(scope, comparison, pairs, least, totals=False)
    if these.entries.personal:
        shared.groups.append(sums)
    if comparison.needs_y:
        source = _with_totals(scope, them, sums, ", ".join(["o, xo, n", *comparison.sums]))
    if comparison.needs_x:
        source += f" CROSS JOIN {_subjects_totals(scope, these, subjects, part)} WHERE xid = xo"
    shrink = max(step.shrink, privacy.SHRINK if guarded else 0)
    scored = comparisons.scored(scope, step, comparison, source, shrink)
    if not guarded:
        return scored
    coarse = privacy.rounded("score", "0.1" if them.value or these.value else "0.01")
    return sql.view("o, xo, n, score", f"SELECT o, xo, n, {coarse} FROM {scored}")


def _with_totals(scope: Scope, them: Extended, sums: str, columns: str) -> str:
    sql = scope.sql
    if them.entries.sized and not them.value:
        size = real(f"{sql.greatest}(i.{sql.column('size')}, n)")
        items = scope.shared.read["items"].sql
        rows = f"SELECT s.*, {size}, {size} FROM {sums} s CROSS JOIN {items} i WHERE i.item = s.o"
    else:
        found = leader(scope, f"SELECT DISTINCT o, 0, 1 FROM {sums}")
        rows = f"SELECT s.*, tn, tq FROM {sums} s JOIN {_totals(scope, them, found)} ON tid = s.o"
    return sql.view(f"{columns}, yn, yq", rows)


def _subjects_totals(scope: Scope, these: Extended, subjects: str, part: str) -> str:
    sql, found = scope.sql, real("COUNT(*)")
    if these.entries.sized and not these.value:
        size = f"CASE WHEN MAX(x) > 0 THEN {sql.greatest}(MAX(xo), {found}) ELSE {found} END"
        rows = f"SELECT o, {size}, {size}, {size} / {found} FROM {part} GROUP BY o"
    else:
        rows = (
            f"SELECT o, tn, tq, tn / {found} FROM {part}"
            f" JOIN {_totals(scope, these, subjects)} ON tid = o GROUP BY o, tn, tq"
        )
    return sql.table("xid, xn, xq, f", rows)


def _totals(scope: Scope, of: Extended, items: str) -> str:
    rows = scope.sql.view(ENTRY, look_up(scope, of, items, "item"))
    return scope.sql.table("tid, tn, tq", f"SELECT o, {TOTALS} FROM {rows} GROUP BY o")
