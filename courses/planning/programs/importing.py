"""The `programs` kind of file."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.planning.programs.models import Program
from recommender.importing.kinds import Format, Kind
from recommender.importing.tables.text import decoded
from recommender.importing.writer import Writer
from recommender.models import Domain

if TYPE_CHECKING:
    from courses.planning.programs.format.schema import Definition

PER_BATCH = 100

# The format is imported when it is used, which keeps pydantic and YAML out of every start-up.


def _read(data: bytes, domain: Domain) -> list["Definition"]:
    from courses.planning.programs.format import files

    return files.read(decoded(data))


def _write(programs: Iterable[Program]) -> str:
    from courses.planning.programs.format import files

    return files.write(program.read() for program in programs)


def _load(definitions: list["Definition"], writer: Writer) -> None:
    from courses.planning.programs import doubts

    for batch in writer.batches("programs", len(definitions), PER_BATCH):
        with writer.transaction():
            keys = [definition.key for definition in definitions[batch]]
            stored = writer.locked(Program.objects.filter(owner=None, key__in=keys))
            known = {program.key: program for program in stored}
            for definition in definitions[batch]:
                _upsert(known.get(definition.key) or Program(), definition, writer)
    writer.notes += doubts.about(definitions)


def _upsert(program: Program, definition: "Definition", writer: Writer) -> None:
    changed, new = program.write(definition), program.pk is None
    if program.removed or (changed and program.edited):
        writer.leave_out(_("edited or removed on the site"), 1)
        return
    writer.count("programs", 1, created=new, updated=changed and not new)
    if changed and not writer.dry_run:
        program.save()


def _export(domain: Domain) -> list[Any]:
    return sorted(Program.objects.official(), key=lambda program: program.key)


PROGRAMS = Kind(
    "programs",
    (),
    (),
    _load,
    _export,
    gettext_lazy("Degree requirements, in YAML or JSON."),
    Format("yaml", _read, _write),
    people=(),
)
