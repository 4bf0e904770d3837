"""The kinds of file that each catalogue takes. Clients register theirs in `KINDS`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.importing.tables import Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import Domain, Item, Person
from recommender.sql import Among

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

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
class Format:
    """For a kind whose files are not tables. It then has no fields, and no columns to choose."""

    extension: str
    # From a file to what the kind's `load` takes. Checks all of it, and raises BadFile.
    read: Callable[[bytes, Domain], Any]
    # From what the kind's `export` gives to the text of a file.
    write: Callable[[Iterable[Any]], str]


@dataclass(frozen=True)
class Kind:
    name: str
    fields: Sequence[Field]
    # The fields that identify a record. Rows that share them collapse into one.
    unique: tuple[str, ...]
    # Upserts the Records. Running it again, whole or after a crash, must change nothing more.
    load: Callable[[Any, Writer], None]
    # Every record, sorted, with a value for each field.
    export: Callable[[Domain], Iterable[Any]]
    # One line, for whoever is choosing a kind.
    description: "StrOrPromise" = ""
    format: Format | None = None
    # The fields for which a record's rows may each add another value.
    repeatable: tuple[str, ...] = ()
    # The fields, required or repeatable, that hold people's keys. `load` sees no claimed or
    # erased one.
    people: tuple[str, ...] = ("user",)
    # Set if a file's other columns are kept. It names those that an export has after the fields.
    extras: Callable[[Domain], list[str]] | None = None
    # Set if only some of those are kept: the field to read from a column of that name, if any.
    extra_field: Callable[[str], Field | None] | None = None
    # The fields that an export lacks, because the catalogue makes no use of them.
    unused: Callable[[Domain], Sequence[str]] = lambda domain: ()
    # Fields that are read only for `derive`, and that an export lacks.
    parts: Sequence[Field] = ()
    # Makes up fields from the parts, and from values that were given for the whole file.
    derive: Callable[[Table, Mapping[str, str]], Table] = lambda table, given: table
    # The fields that may be given in that way.
    may_be_given: tuple[str, ...] = ()
    # The fields that hold items' keys. `load` sees each as `Domain.current_keys` has it.
    items: tuple[str, ...] = ()
    # Raises BadFile for what only the catalogue can tell is wrong.
    check: Callable[[Table, Domain], None] = lambda table, domain: None

    @property
    def readable(self) -> list[Field]:
        """Every field that a column can be chosen for."""
        return [*self.fields, *self.parts]


KINDS: dict[str, dict[str, Kind]] = defaultdict(dict)
# Those that every catalogue takes.
COMMON_KINDS: dict[str, Kind] = {}


def kinds_of(domain: Domain) -> dict[str, Kind]:
    return COMMON_KINDS | KINDS.get(domain.key, {})


def home_of(name: str) -> str | None:
    """The catalogue that a kind belongs to, if only one takes it."""
    owners = (catalogue for catalogue, kinds in KINDS.items() if name in kinds)
    return None if name in COMMON_KINDS else next(owners, None)


def kind_of(domain: Domain, name: str) -> Kind:
    kinds = kinds_of(domain)
    if name not in kinds:
        raise Refused(
            _("The catalogue “%(catalogue)s” has no kind “%(name)s”. Choose from: %(known)s.")
            % {"catalogue": domain.key, "name": name, "known": ", ".join(kinds)}
        )
    return kinds[name]


def by_people(domain: Domain, rows: QuerySet[Any], item: str, *columns: str) -> Iterator[Any]:
    """The catalogue's rows as a person's key, an item's key and `columns`, sorted.

    Sorted here, some people at a time, because databases do not agree on the order of text.
    """
    people = sorted(Person.objects.filter(realm=domain.realm).values_list("key", "pk"))
    item_keys = dict(Item.objects.filter(catalogue__key=domain.key).values_list("pk", "key"))
    for start in range(0, len(people), 5000):
        keys = {pk: key for key, pk in people[start : start + 5000]}
        theirs = rows.filter(person__in=Among(list(keys))).values_list("person", item, *columns)
        yield from sorted(
            (keys[row[0]], item_keys[row[1]], *row[2:]) for row in theirs if row[1] in item_keys
        )
