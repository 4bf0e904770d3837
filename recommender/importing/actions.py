"""Importing a file: check all of it first, then write it as a job that survives a crash."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds import jobs
from recommender.errors import Refused
from recommender.importing.identities import redirect
from recommender.importing.kinds import Kind, kind_of
from recommender.importing.records import Records, collapse
from recommender.importing.tables import read_table
from recommender.importing.writer import Progress, Tally, Writer
from recommender.models import Domain, Job, domain_of
from recommender.models.builds import IMPORT


@dataclass(frozen=True)
class Summary:
    # By what was counted: the kind itself first, then what it named along the way.
    tallies: dict[str, Tally]
    ignored_columns: list[str]
    duplicate_rows: int
    # How many rows were not imported, for each reason.
    left_out: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def _quietly(what: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def import_file(
    catalogue: str,
    kind: str,
    data: bytes,
    columns: Mapping[str, str] | None = None,
    *,
    given: Mapping[str, str] | None = None,
    dry_run: bool = False,
    progress: Progress = _quietly,
) -> Summary:
    """Raises BadFile, having changed nothing, unless every row is good.

    `given` holds values for the whole file, such as its term.
    """
    domain = domain_of(catalogue, may_be_new=True)
    found = kind_of(domain, kind)
    records, summary = _read(domain, found, data, columns, given or {})
    writer = Writer(domain, dry_run, progress)
    writer.count(found.name, 0)

    def load(job: Job | None = None) -> jobs.Result:
        _load(found, records, writer)
        return {}

    if dry_run:
        load()
    else:
        # An interrupted import comes first, or it would later overwrite this one.
        earlier = writer.catalogue.jobs.imports().unfinished()
        jobs.run_here(writer.catalogue, lambda: not earlier.exists())
        # Kept until the last batch is in, so that another process can finish what this one began.
        path = default_storage.save(f"imports/{uuid4().hex}", ContentFile(data))
        arguments = {
            "kind": kind,
            "path": path,
            "columns": dict(columns or {}),
            "given": dict(given or {}),
        }
        jobs.perform(jobs.begin(writer.catalogue, IMPORT, arguments), load)
    if writer.is_new:
        writer.count("catalogues", 1, created=1)
    summary.tallies.update(writer.tallies)
    summary.left_out.update(writer.left_out)
    summary.notes.extend(writer.notes)
    return summary


def export(catalogue: str, kind: str) -> tuple[list[str], Iterable[Sequence[Any]]]:
    """The header and the rows of a file that `import_file` takes back."""
    domain = domain_of(catalogue)
    found = kind_of(domain, kind)
    extras = found.extras(domain) if found.extras else []
    return [each.name for each in found.fields] + extras, found.export(domain)


def _read(
    domain: Domain,
    kind: Kind,
    data: bytes,
    columns: Mapping[str, str] | None,
    given: Mapping[str, str],
) -> tuple[Records, Summary]:
    if unknown := given.keys() - kind.may_be_given:
        raise Refused(
            _("A file of %(kind)s takes no %(field)s.") % {"kind": kind.name, "field": min(unknown)}
        )
    fields = [*kind.fields, *kind.parts]
    table = read_table(data, fields, columns, keep_extras=kind.extras is not None)
    if kind.extra_field:
        wanted = [field for name in table.extras if (field := kind.extra_field(name))]
        if wanted:
            table = read_table(data, [*fields, *wanted], columns)
        table = replace(table, extras={}, ignored=[*table.ignored, *table.extras])
    table = kind.derive(table, given).without(*(part.name for part in kind.parts))
    kind.check(table, domain)
    # A column with a field's name is left over when --column reads that field from another.
    overruled = [each.name for each in kind.fields if each.name in table.extras]
    extras = {name: column for name, column in table.extras.items() if name not in overruled}
    records = collapse(replace(table, columns=table.columns | extras), kind.unique, kind.repeatable)
    return records, Summary({}, table.ignored + overruled, len(table) - records.count)


def _load(kind: Kind, records: Records, writer: Writer) -> None:
    kind.load(redirect(records, kind, writer), writer)


def _resume(job: Job) -> jobs.Result:
    domain = domain_of(job.catalogue.key)
    kind = kind_of(domain, job.arguments["kind"])
    with default_storage.open(job.arguments["path"]) as file:
        options = job.arguments["columns"], job.arguments["given"]
        records, _summary = _read(domain, kind, file.read(), *options)
    _load(kind, records, Writer(domain, False, _quietly))
    return {}


def _settle(job: Job) -> None:
    transaction.on_commit(partial(default_storage.delete, job.arguments["path"]))
    if job.state == Job.State.DONE:
        job.delete()


IMPORTS = jobs.JobKind(_resume, _settle)
