"""Testing one member of a JSON object, with the same answer on SQLite and PostgreSQL.

Django's own JSON lookups read a name as a path, and compare across types differently on the two.
"""

import json
from typing import Any

from django.db.models import BooleanField, F, Func

from recommender.sql.statements import Slot

ONE_OF, NUMBER, TEXT = "in", "number", "text"
SIGNS = {"gt": ">", "gte": ">=", "lt": "<", "lte": "<="}


class Holds(Func):
    """Whether a member, or any one element of it if it is a list, passes a test.

    `test` is ONE_OF, or else NUMBER or TEXT and then some of SIGNS. `operands` are bound: the
    member's name, and then the list of values, or a bound for each sign.
    """

    output_field = BooleanField()

    def __init__(self, field: str, test: list[str], operands: Any) -> None:
        super().__init__(F(field))
        self.kind, self.signs = test[0], [SIGNS[name] for name in test[1:]]
        self.operands = operands if isinstance(operands, Slot) else json.dumps(operands)

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, list[Any]]:
        column, _none = compiler.compile(self.source_expressions[0])
        # 1 equals 1.0, but not true.
        kind = "REPLACE(COALESCE(e.type, m.type), 'integer', 'real')"
        value = "COALESCE(e.atom, m.atom)"
        if self.kind == ONE_OF:
            wanted = "SELECT REPLACE(type, 'integer', 'real'), atom FROM json_each(%s, '$[1]')"
            tests = [f"({kind}, {value}) IN ({wanted})"]
        else:
            tests = [f"{kind} = '{'real' if self.kind == NUMBER else 'text'}'"]
            tests += [
                f"{value} {s} json_extract(%s, '$[{n}]')" for n, s in enumerate(self.signs, 1)
            ]
        elements = "json_each(CASE m.type WHEN 'array' THEN m.value END)"
        rows = f"json_each({column}) m LEFT JOIN {elements} e"
        return self._any(rows, ["m.key = json_extract(%s, '$[0]')", *tests])

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _none = compiler.compile(self.source_expressions[0])
        bounds = list(enumerate(self.signs, 1))
        if self.kind == ONE_OF:
            tests = ["e IN (SELECT jsonb_array_elements(%s::jsonb -> 1))"]
        elif self.kind == NUMBER:
            tests = ["jsonb_typeof(e) = 'number'"]
            tests += [f"e {sign} (%s::jsonb -> {n})" for n, sign in bounds]
        else:
            # By code point, as SQLite does, whatever the database's language.
            tests = ["jsonb_typeof(e) = 'string'"]
            tests += [f"""(e #>> '{{}}') COLLATE "C" {s} (%s::jsonb ->> {n})""" for n, s in bounds]
        return self._any(f"jsonb_path_query({column} -> (%s::jsonb ->> 0), '$[*]') e", tests)

    def _any(self, rows: str, tests: list[str]) -> tuple[str, list[Any]]:
        sql = f"EXISTS (SELECT 1 FROM {rows} WHERE {' AND '.join(tests)})"
        return sql, [self.operands] * sql.count("%s")
