"""Where rows enter a statement: relations, and models' scores."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.utils.translation import gettext as _

from recommender.flexrecs import hiding, scores
from recommender.flexrecs.compiler.scope import Compilation, Scope
from recommender.flexrecs.compiler.statement import union, where
from recommender.flexrecs.compiler.tables import SQL_TYPES, Table
from recommender.flexrecs.language import Model, WorkflowError
from recommender.flexrecs.relations import ITEM, NUMBER, Ask, Relation
from recommender.sql.statements import Slot

_SMALL = ("subject", "friends", "friends_of_friends")
_SLOTS: Any = map(Slot, ("person", "viewer", "item"))
_ASK = Ask(*_SLOTS)


def relation(shared: Compilation, name: str) -> Table:
    if name not in shared.read:
        if name == "me":
            shared.read[name] = mine(shared, relation(shared, "people"))
        elif name == "seeds":
            shared.read[name] = _seeds(shared)
        elif name in shared.relations:
            shared.read[name] = _read(shared, name, shared.relations[name])
        else:
            raise WorkflowError(
                _("“%(name)s” is neither an earlier step nor one of the relations: %(known)s.")
                % {"name": name, "known": ", ".join(["me", "seeds", *shared.relations])}
            )
    return shared.read[name]


def _seeds(shared: Compilation) -> Table:
    """The subject or, in a person's list, what they have chosen."""
    subject, chosen = relation(shared, "subject"), mine(shared, relation(shared, "likes"))
    no_subject = f"{shared.sql.slot('item')} = 0"
    rows = f"SELECT item FROM {subject.sql} UNION SELECT item FROM {chosen.sql} WHERE {no_subject}"
    return replace(subject, branches=(shared.sql.table("item", rows),))


def _read(shared: Compilation, name: str, source: Relation) -> Table:
    sql, columns = shared.sql, source.columns
    names, types = sql.columns(columns), [SQL_TYPES[its.type] for its in columns.values()]
    personal, branches = "person" in columns, []
    if source.rows:
        rows = source.rows(_ASK)
        for queryset in rows if isinstance(rows, list) else [rows]:
            with suppress(EmptyResultSet):
                branches.append(sql.view(names, sql.adopt(queryset)))
    else:
        shared.computed[f"rows:{name}"] = source
        branches.append(sql.table(names, sql.unpacked(f"rows:{name}", types)))
    if not branches:
        nothing = ", ".join(f"CAST(NULL AS {kind})" for kind in types)
        branches.append(sql.view(names, f"SELECT {nothing} WHERE 1 = 0"))

    if shared.held_out and name == "items":
        size = f"COALESCE((SELECT size FROM {hiding.SIZES} h WHERE h.item = b.item), 0)"
        cells = ", ".join(size if each == "size" else sql.column(each) for each in columns)
        branches = [sql.view(names, f"SELECT {cells} FROM {b} b") for b in branches]

    if not personal:
        listed = shared.listed("b.item") if "item" in columns and name != "items" else ""
        if listed or len(branches) > 1:
            selects = (f"SELECT {names} FROM {branch} b{where(listed)}" for branch in branches)
            branches = [sql.view(names, union(selects))]
    elif shared.held_out and "item" in columns:
        same = "h.person = b.person AND h.item = b.item"
        kept = f"NOT EXISTS (SELECT 1 FROM {hiding.PAIRS} h WHERE {same})"
        branches = [sql.view(names, f"SELECT {names} FROM {b} b WHERE {kept}") for b in branches]
    return Table(
        tuple(branches),
        {
            column: its._replace(sealed=shared.held_out and column in source.summaries)
            for column, its in columns.items()
        },
        # What is shared with the asker is not shared with a friend who reads their list.
        secret=personal and not (source.shared and shared.own),
        free=name == "subject",
        unique=source.unique if personal else name in ("items", "subject"),
        sized=source.sized and not shared.held_out,
        small=name in _SMALL or not source.rows,
    )


def mine(shared: Compilation, table: Table) -> Table:
    """The asker's rows. Their values are open to them, but not to a friend who reads the list."""
    table.column("person")
    columns = {name: its for name, its in table.columns.items() if name != "person"}
    if shared.own and shared.held_out and shared.domain.min_raters > 1:
        # Staff read the scores of other people's lists, which must not turn on one value.
        columns = {name: its._replace(sealed=its.private) for name, its in columns.items()}
    elif shared.own:
        columns = {name: its._replace(private=False) for name, its in columns.items()}
    else:
        columns = {name: its for name, its in columns.items() if not its.private}
    if not columns:
        raise WorkflowError(_("Nothing is left of these rows without `person`."))
    names = shared.sql.columns(columns)
    own = where(shared.asker("b.person"), shared.listed("b.item") if "item" in columns else "")
    rows = union(f"SELECT {names} FROM {branch} b{own}" for branch in table.branches)
    branches = (shared.sql.table(names, rows),)
    return replace(table, branches=branches, columns=columns, secret=False, sized=False, small=True)


def model(scope: Scope, step: Model) -> Table:
    name = scope.word(step.model, scores.offered(scope.shared.domain))
    scope.shared.computed[f"model:{name}"] = name
    sql, columns = scope.sql, {"item": ITEM, "score": NUMBER}
    rows = sql.view("item, score", sql.unpacked(f"model:{name}", ["BIGINT", SQL_TYPES["number"]]))
    listed = f"SELECT item, score FROM {rows} b WHERE {scope.shared.listed('b.item')}"
    # Filters and the subject decide which items these are.
    return Table((sql.table("item, score", listed),), columns, free=True, unique=True, small=True)
