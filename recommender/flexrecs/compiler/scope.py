"""What an operator can reach while it compiles: parameters, inputs, and the statement."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler.statement import Statement, real
from recommender.flexrecs.compiler.tables import Extended, Table
from recommender.flexrecs.language import Workflow, WorkflowError
from recommender.flexrecs.relations import Ask, Relation
from recommender.models import Domain
from recommender.sql.statements import Slot

# What a reason shows of a parameter.
Label = str | Slot | Callable[[Ask], str]


class Argument(NamedTuple):
    """A parameter's value: text that is known now, or a Slot for what the asker sets freely."""

    value: str | Slot
    label: str | Slot
    type: str = "choice"
    free: bool = False


@dataclass
class Compilation:
    """What a workflow has in common with those that it uses."""

    domain: Domain
    relations: Mapping[str, Relation]
    library: Mapping[str, Workflow]
    sql: Statement
    # Whether the viewer is the asker, and whether some pairs are held out.
    own: bool
    held_out: bool
    read: dict[str, Table] = field(default_factory=dict)
    # By slot: the relation to compute, or the name of the model to score, on each run.
    computed: dict[str, Relation | str] = field(default_factory=dict)
    # Each reason's template, with its parameters' labels.
    reasons: list[tuple[str, dict[str, Label]]] = field(default_factory=list)
    # The aggregates over people. If one is empty, its group was too small.
    groups: list[str] = field(default_factory=list)

    def guarded(self, *tables: Table) -> bool:
        return self.domain.min_raters > 1 and any(table.secret for table in tables)

    def others(self, person: str) -> str:
        return f"{person} NOT IN ({self.sql.slot('person')}, {self.sql.slot('viewer')})"

    def asker(self, person: str) -> str:
        return f"{person} = {self.sql.slot('person')}"

    def listed(self, item: str) -> str:
        """Rows of people are checked for this as late as possible, when they are fewest."""
        return f"EXISTS (SELECT 1 FROM {self._listed} i WHERE i.item = {item})"

    @cached_property
    def _listed(self) -> str:
        """Unlike `items`, it joins no table for the sake of a title."""
        return self.sql.view("item", self.sql.adopt(self.domain.listed().values_list("pk")))


@dataclass
class Scope:
    shared: Compilation
    arguments: Mapping[str, Argument]
    resolve: Callable[[str], Table | Extended]

    @property
    def sql(self) -> Statement:
        return self.shared.sql

    def argument(self, text: str) -> Argument:
        if not text.startswith("$"):
            return Argument(text, text)
        if text[1:] not in self.arguments:
            raise WorkflowError(_("There is no parameter “%s”.") % text[1:])
        return self.arguments[text[1:]]

    def word(self, text: str, among: Collection[str] | None = None) -> str:
        """Something that shapes the statement."""
        value, _label, kind, free = self.argument(text)
        if free or isinstance(value, Slot):
            words = {"name": text, "type": kind}
            raise WorkflowError(_("“%(name)s” must be a choice, not a %(type)s.") % words)
        if among is not None and value not in among:
            if (lower := str(value).lower()) in among:
                return lower
            words = {"name": value, "known": ", ".join(among)}
            raise WorkflowError(_("“%(name)s” is not one of: %(known)s.") % words)
        return value

    def flag(self, text: str) -> bool:
        return self.word(text, ("true", "false")) == "true"

    def number(self, text: str) -> str:
        value, _label, kind, _free = self.argument(text)
        if isinstance(value, Slot) and kind == "number":
            return real(self.sql.bind(value))
        number = _as_number(value)
        if not abs(number) <= 1e9:
            raise WorkflowError(_("“%s” is not a number that fits here.") % text)
        return real(self.sql.bind(number))

    def input(self, text: str) -> Table | Extended:
        return self.resolve(self.word(text))

    def table(self, text: str) -> Table:
        found = self.input(text)
        if isinstance(found, Extended):
            raise WorkflowError(_("“%s” is extended, so only `recommend` can read it.") % text)
        return found

    def items(self, text: str) -> Table:
        """A table of items, with no people in it."""
        table = self.table(text)
        if table.personal:
            raise WorkflowError(
                _("“%s” holds people’s rows, which leave only through `recommend`.") % text
            )
        table.column("item", "item")
        return table


def _as_number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return math.nan
