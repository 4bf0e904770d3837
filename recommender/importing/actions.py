"""Importing a file: check all of it first, then write it as a job that survives a crash."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO
from uuid import uuid4

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage

from recommender.builds import jobs
from recommender.importing.kinds import kind_of
from recommender.importing.loading import Summary, check, load, require_fit
from recommender.importing.tables import write_csv
from recommender.importing.writer import Progress, Writer
from recommender.models import Job, domain_of
from recommender.models.builds import IMPORT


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
    options = {"columns": dict(columns or {}), "given": dict(given or {})}
    checked = check(domain, kind_of(domain, kind), data, **options)
    writer = Writer(domain, dry_run, progress)
    if dry_run:
        return load(checked, writer)

    summaries = []
    require_fit(checked, writer)

    def work(job: Job) -> jobs.Result:
        summaries.append(load(checked, writer))
        return {}

    # An interrupted import comes first, or it would later overwrite this one.
    earlier = writer.catalogue.jobs.imports().unfinished()
    jobs.run_here(writer.catalogue, lambda: not earlier.exists())
    # Kept until the last batch is in, so that another process can finish what this one began.
    arguments = {"kind": kind, "path": store(ContentFile(data)), **options}
    jobs.perform(jobs.begin(writer.catalogue, IMPORT, arguments), work)
    return summaries[0]


def store(file: "File[Any]") -> str:
    """The path at which every worker can read the file. No URL leads there."""
    return default_storage.save(f"imports/{uuid4().hex}", file)


def export(catalogue: str, kind: str) -> tuple[list[str], Iterable[Sequence[Any]]]:
    """The header and the rows of a table that `import_file` takes back."""
    domain = domain_of(catalogue)
    found = kind_of(domain, kind)
    extras = found.extras(domain) if found.extras else []
    unused = found.unused(domain)
    names = [each.name for each in found.fields if each.name not in unused]
    return names + extras, found.export(domain)


def write_export(catalogue: str, kind: str, stream: TextIO) -> None:
    """As CSV, or in the kind's own format."""
    domain = domain_of(catalogue)
    found = kind_of(domain, kind)
    if found.format:
        stream.write(found.format.write(found.export(domain)))
    else:
        write_csv(stream, *export(catalogue, kind))
