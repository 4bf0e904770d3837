"""The kinds of file that each catalogue takes. Clients register theirs in `KINDS`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.importing.records import Records
from recommender.importing.tables import Field, cells
from recommender.importing.writer import Writer
from recommender.models import Domain, domain_of

USER = Field(
    "user",
    cells.key,
    required=True,
    synonyms=("user id", "username", "person", "person id", "member", "member id", "uid"),
)
TIME = Field(
    "time", cells.moment, synonyms=("date", "timestamp", "joined", "joined at", "created at")
)


@dataclass(frozen=True)
class Kind:
    name: str
    fields: Sequence[Field]
    # The fields that identify a record. Rows that share them collapse into one.
    unique: tuple[str, ...]
    # Upserts the records. Running it again, whole or after a crash, must change nothing more.
    load: Callable[[Records, Writer], None]
    # Every record, sorted, with a value for each field.
    export: Callable[[Domain], Iterable[Sequence[Any]]]
    # The fields for which a record's rows may each add another value.
    repeatable: tuple[str, ...] = ()
    # The fields, required or repeatable, that hold people's keys. `load` sees no claimed or
    # erased one.
    people: tuple[str, ...] = ("user",)
    # Set if a file's other columns are kept. It names those that an export has after the fields.
    extras: Callable[[Domain], list[str]] | None = None


KINDS: dict[str, dict[str, Kind]] = defaultdict(dict)
# Those that every catalogue takes.
COMMON_KINDS: dict[str, Kind] = {}


def kind_of(catalogue: str, name: str) -> Kind:
    kinds = KINDS[domain_of(catalogue).key] | COMMON_KINDS
    if name not in kinds:
        raise Refused(
            _("The catalogue “%(catalogue)s” has no kind “%(name)s”. Choose from: %(known)s.")
            % {"catalogue": catalogue, "name": name, "known": ", ".join(kinds)}
        )
    return kinds[name]
