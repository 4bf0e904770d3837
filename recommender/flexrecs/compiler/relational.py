"""select, project, rename and join. A table of people only ever loses rows or columns here."""

from dataclasses import replace

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler import privacy, sources
from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import union, where
from recommender.flexrecs.compiler.tables import WHY, Table
from recommender.flexrecs.language import Condition, Join, Project, Rename, Select, WorkflowError

_SIGNS = {"equal": "=", "unequal": "<>", "at_least": ">=", "at_most": "<="}


def select(scope: Scope, step: Select) -> Table:
    table = scope.table(step.select)
    table = sources.mine(scope.shared, table) if step.mine else table
    conditions = []
    for condition in step.where:
        tests = condition.model_dump(exclude={"column", "when"}, exclude_none=True)
        if not tests:
            raise WorkflowError(_("Give is, is-not, at-least, at-most, contains or in."))
        for test, given in tests.items():
            texts = given if isinstance(given, list) else [given]
            arguments = [scope.argument(text) for text in texts]
            free = any(argument.free for argument in arguments)
            privacy.check_choice(scope.shared, table, condition.column, free=free)
            picks = table.personal and condition.column != "item"
            table = replace(table, free=table.free or free, picked=table.picked or picks)
            blank = all(argument.free and argument.value == "" for argument in arguments)
            if scope.flag(condition.when) and not blank:
                conditions.append(_test(scope, table, condition, test, texts))
    return replace(narrowed(scope, table, *conditions), partial=table.partial or bool(conditions))


def _test(scope: Scope, table: Table, condition: Condition, test: str, texts: list[str]) -> str:
    sql, column = scope.sql, f"b.{scope.sql.column(condition.column)}"
    allowed = ["text"] if test == "contains" else ["text", "number"]
    kind = table.column(condition.column, *allowed, *["item"] * (test in ("equal", "among"))).type
    if kind == "number":
        values = [scope.number(text) for text in texts]
    else:
        values = [f"CAST({sql.bind(scope.argument(text).value)} AS TEXT)" for text in texts]
    if kind == "item":
        items = scope.shared.read["items"].sql
        keys = f"{sql.column('key')} IN ({', '.join(values)})"
        return f"{column} IN (SELECT item FROM {items} WHERE {keys})"
    if test == "contains":
        return f"{'INSTR' if sql.sqlite else 'STRPOS'}(LOWER({column}), LOWER({values[0]})) > 0"
    return f"{column} {_SIGNS.get(test, 'IN')} ({', '.join(values)})"


def narrowed(scope: Scope, table: Table, *conditions: str) -> Table:
    """The rows that meet conditions on `b`."""
    if not conditions:
        return table
    names = scope.sql.columns(table.columns)
    selects = (f"SELECT {names} FROM {branch} b{where(*conditions)}" for branch in table.branches)
    branches = tuple(scope.sql.view(names, one) for one in selects)
    return replace(table, branches=branches, sized=False)


def project(scope: Scope, step: Project) -> Table:
    table = scope.table(step.project)
    columns = {name: table.column(name) for name in map(scope.word, step.columns)}
    loses_item = "item" in table.columns and "item" not in columns
    if table.personal:
        if "person" not in columns:
            raise WorkflowError(_("Keep `person`: people’s rows leave only through `recommend`."))
        if loses_item and any(column.private for column in columns.values()):
            raise WorkflowError(_("Keep `item`: a person’s value stays with its item."))
        table = narrowed(scope, table, scope.shared.listed("b.item")) if loses_item else table
    elif WHY in table.columns:
        columns[WHY] = table.columns[WHY]
    # People are told apart when they are counted.
    distinct, names = "" if table.personal else "DISTINCT ", scope.sql.columns(columns)
    selects = (f"SELECT {distinct}{names} FROM {branch}" for branch in table.branches)
    branches = tuple(scope.sql.view(names, one) for one in selects)
    unique, picked = table.unique and not loses_item, _picks(table) if loses_item else table.picked
    return replace(table, branches=branches, columns=columns, unique=unique, picked=picked)


def _picks(table: Table) -> bool:
    """Whether being in it at all depends on the workflow's own conditions."""
    return table.picked or (table.personal and table.partial and "item" in table.columns)


def rename(scope: Scope, step: Rename) -> Table:
    table = scope.table(step.rename)
    for old, new in step.columns.items():
        table.column(old, *["item"] * (new == "item"))
        if new in ("person", WHY) or (table.personal and {old, new} & {"person", "item"}):
            words = {"old": old, "new": new}
            raise WorkflowError(_("“%(old)s” cannot be renamed to “%(new)s”.") % words)
    columns = {step.columns.get(name, name): its for name, its in table.columns.items()}
    if len(columns) < len(table.columns):
        raise WorkflowError(_("Two columns would have the same name."))
    before, after = scope.sql.columns(table.columns), scope.sql.columns(columns)
    branches = tuple(scope.sql.view(after, f"SELECT {before} FROM {b}") for b in table.branches)
    unique = table.unique and "item" not in step.columns
    return replace(table, branches=branches, columns=columns, unique=unique)


def join(scope: Scope, step: Join) -> Table:
    left, right = scope.table(step.join), scope.table(step.other)
    using = list(dict.fromkeys(map(scope.word, step.using)))
    for name in using:
        right.column(name, left.column(name).type)
    left = replace(left, secret=left.secret or right.secret, free=left.free or right.free)
    left = replace(left, partial=left.partial or using != ["person"])
    by_trait = bool({*using} - {"person", "item"}) and scope.word(step.other) != "me"
    picked = left.personal and (left.picked or _picks(right) or by_trait)
    left = replace(left, picked=picked)
    privacy.check_join(scope.shared, left, right, using, step.unmatched)
    if left.personal or step.unmatched:
        if step.unmatched:
            return narrowed(
                scope, left, f"NOT {matching(scope, replace(right, small=False), using)}"
            )
        # A small table can lead the search, except where that is by person or item already.
        leads = "item" not in left.columns
        joined = narrowed(scope, left, matching(scope, right, using, leads=leads))
        return replace(joined, small=left.small or (leads and right.small and right.personal))
    sql, added = scope.sql, {n: c for n, c in right.columns.items() if n not in left.columns}
    cells = ", ".join(filter(None, [sql.columns(left.columns, "b"), sql.columns(added, "r")]))
    rows = f"SELECT {cells} FROM {left.sql} b JOIN {right.sql} r ON {_agree(scope, using)}"
    columns = {**left.columns, **added}
    return Table(
        (sql.view(sql.columns(columns), rows),),
        columns,
        free=left.free,
        unique=left.unique and right.unique and "item" in using,
        small=left.small and right.small,
    )


def matching(scope: Scope, right: Table, using: list[str], *, leads: bool = False) -> str:
    """The condition that `b` has a match in `right`."""
    if right.small:
        # A plus sign keeps SQLite from seeking every value of the list in an index.
        plain = [leads or right.columns[name].type == "text" for name in using]
        cells = [
            f"{'' if bare else '+'}b.{scope.sql.column(name)}"
            for name, bare in zip(using, plain, strict=True)
        ]
        rows = union(f"SELECT {scope.sql.columns(using)} FROM {one}" for one in right.branches)
        return f"({', '.join(cells)}) IN ({rows})"
    tests = (f"EXISTS (SELECT 1 FROM {r} r WHERE {_agree(scope, using)})" for r in right.branches)
    return f"({' OR '.join(tests)})"


def _agree(scope: Scope, using: list[str]) -> str:
    return " AND ".join(f"r.{name} = b.{name}" for name in map(scope.sql.column, using))
