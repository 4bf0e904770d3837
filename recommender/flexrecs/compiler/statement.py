"""A `WITH` statement under construction.

Only the compiler's own words and numbers are written into it. Whatever a file or a request says
goes through `bind` if it is a value, and through `column` if it is a name.
"""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.flexrecs.language import WorkflowError
from recommender.sql.statements import Slot

# A database expands each table wherever it is used, before any time limit applies.
MAX_EXPANDED = 4000
REAL = "DOUBLE PRECISION"
_OWN_COLUMNS = ("item", "person", "score", "count", "value", "label", "why")
_TABLE, _BOUND = re.compile(r"\bw\d+\b"), re.compile(r"«(\d+)»")


def union(selects: Iterable[str]) -> str:
    return " UNION ALL ".join(selects)


def where(*conditions: str) -> str:
    return " WHERE " + " AND ".join(filter(None, conditions)) if any(conditions) else ""


def real(expression: str) -> str:
    return f"CAST({expression} AS {REAL})"


class Statement:
    def __init__(self, vendor: str) -> None:
        self.sqlite = vendor == "sqlite"
        self.least, self.greatest = ("MIN", "MAX") if self.sqlite else ("LEAST", "GREATEST")
        self._tables: dict[str, tuple[str, str]] = {}
        self._expanded: dict[str, int] = {}
        self._values: list[Any] = []
        self._columns = {name: name for name in _OWN_COLUMNS}

    def bind(self, value: Any) -> str:
        self._values.append(value)
        return f"«{len(self._values) - 1}»"

    def slot(self, name: str) -> str:
        return self.bind(Slot(name))

    def column(self, name: str) -> str:
        return self._columns.setdefault(name, f"c{len(self._columns)}")

    def columns(self, names: Iterable[str], alias: str = "") -> str:
        return ", ".join(f"{alias}{'.' if alias else ''}{self.column(name)}" for name in names)

    def view(self, columns: str, select: str) -> str:
        """A table that is merged into whatever reads it, so that indexes still apply."""
        return self._add(f"({columns}) AS NOT MATERIALIZED", select)

    def table(self, columns: str, select: str) -> str:
        """A table that is worked out once."""
        return self._add(f"({columns}) AS MATERIALIZED", select)

    def _add(self, head: str, select: str) -> str:
        name = f"w{len(self._tables) + 1}"
        self._tables[name] = head, select
        self._expanded[name] = 1 + sum(self._expanded[used] for used in _TABLE.findall(select))
        if self._expanded[name] > MAX_EXPANDED:
            raise WorkflowError(_("This builds on too many other steps. Simplify the workflow."))
        return name

    def adopt(self, rows: QuerySet[Any, Any]) -> str:
        """A queryset's SELECT. Raises EmptyResultSet for one that is known to be empty."""
        sql, values = rows.order_by().query.sql_with_params()
        bound = map(self.bind, values)
        return re.sub("%[%s]", lambda mark: next(bound) if mark[0] == "%s" else "%%", sql)

    def unpacked(self, slot: str, types: Iterable[str]) -> str:
        """A SELECT of the rows in a bound JSON list of lists."""
        cell = "json_extract(value, '$[{}]')" if self.sqlite else "value->>{}"
        cells = ", ".join(f"CAST({cell.format(i)} AS {kind})" for i, kind in enumerate(types))
        rows = "json_each({})" if self.sqlite else "json_array_elements(CAST({} AS json))"
        return f"SELECT {cells} FROM {rows.format(self.slot(slot))}"

    def clamp(self, expression: str, low: object, high: object) -> str:
        return f"{self.least}({self.greatest}({expression}, {low}), {high})"

    def finish(self, select: str) -> tuple[str, list[Any]]:
        """The text, with only the tables that `select` needs, and its parameters."""
        needed, lines = set(_TABLE.findall(select)), []
        for name, (head, body) in reversed(self._tables.items()):
            if name in needed:
                needed.update(_TABLE.findall(body))
                lines.append(f"{name}{head} (\n  {body})")
        text = "WITH " + ",\n".join(reversed(lines)) + "\n" + select
        return _BOUND.sub("%s", text), [self._values[int(n)] for n in _BOUND.findall(text)]
