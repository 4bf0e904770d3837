"""What the compiler knows about a step's result."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler.statement import REAL
from recommender.flexrecs.language import WorkflowError
from recommender.flexrecs.relations import ITEM, NUMBER, TEXT, Column

SQL_TYPES = {"item": "BIGINT", "person": "BIGINT", "number": REAL, "text": "TEXT"}
# How alike a person is to the asker. Only this may weigh people.
SIMILARITY = Column("number", private=True)
# The number of the reason's template. It is a column that no workflow can name.
WHY = "why"
SCORED = {"item": ITEM, "score": NUMBER, "count": NUMBER, "value": NUMBER, "label": TEXT}


@dataclass(frozen=True)
class Table:
    # Its rows are those of all these SQL tables. Rows of people are kept in their branches,
    # because SQLite uses no index through a union. Any other table has one.
    branches: tuple[str, ...]
    columns: Mapping[str, Column]
    # It holds, or was chosen by, something of people that they do not share with the viewer.
    secret: bool = False
    # It depends on something that the asker can set freely.
    free: bool = False
    # One row for each item, or if it has people, for each person and item.
    unique: bool = False
    sized: bool = False
    # Some of a person's rows may have been left out.
    partial: bool = False
    # The workflow's own conditions decide which people it holds.
    picked: bool = False
    # Cheaper to read whole than to look things up in.
    small: bool = False

    @property
    def personal(self) -> bool:
        return "person" in self.columns

    @property
    def sql(self) -> str:
        (name,) = self.branches
        return name

    @property
    def names(self) -> list[str]:
        return [name for name in self.columns if name != WHY]

    def column(self, name: str, *types: str) -> Column:
        if name not in self.names:
            raise WorkflowError(
                _("There is no column “%(name)s”. Its input has: %(known)s.")
                % {"name": name, "known": ", ".join(self.names)}
            )
        if self.columns[name].sealed:
            cause = _(
                "Offline scoring cannot read “%s”, which could give away hidden or private values. "
                "Reach those through `extend` and `recommend`."
            )
            raise WorkflowError(cause % name)
        if types and self.columns[name].type not in types:
            words = {"name": name, "types": " or ".join(types)}
            raise WorkflowError(_("The column “%(name)s” must hold %(types)s values.") % words)
        return self.columns[name]


@dataclass(frozen=True)
class Extended:
    """Each `owner` of `base` with its entries: a set of `key`s, or a map from them to `value`."""

    # None is the asker.
    base: Table | None
    entries: Table
    owner: str
    key: str
    value: str

    @property
    def tables(self) -> list[Table]:
        return [self.base, self.entries] if self.base else [self.entries]
