"""From a file's codes, terms and names to ids. What is unknown is created, and counted."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from courses.catalogue import identity, naming
from courses.catalogue.codes import Code
from courses.catalogue.models import Instructor, Listing, Term
from courses.catalogue.terms import TermName
from recommender.importing.records import Records
from recommender.importing.writer import Writer
from recommender.sql import Among

PER_BATCH = 2000


class Listed(NamedTuple):
    """Ids. In a dry run, those of what would be created are negative."""

    listing: int
    course: int


def listings(
    writer: Writer, codes: Sequence[Code], terms: Sequence[TermName | None] = ()
) -> list[Listed]:
    """For each row, what its code meant in its term, or else what it means today."""
    distinct = list({code.key: code for code in codes}.values())
    runs: dict[str, list[tuple[int, Listed]]] = {}
    for batch in writer.batches("courses", len(distinct), PER_BATCH):
        with writer.transaction():
            if not writer.dry_run:
                _respell(distinct[batch])
            found = _runs(distinct[batch])
            missing = [code for code in distinct[batch] if code.key not in found]
            ids, _new = writer.find_items([code.text for code in missing])
            found |= {c.key: [(0, Listed(pk, pk))] for c, pk in zip(missing, ids, strict=True)}
            runs |= found | _runs(missing)
        writer.count("courses", len(distinct[batch]), created=len(missing))

    def meant(code: Code, term: TermName | None) -> Listed:
        newest_first = runs[code.key]
        if len(newest_first) == 1 or not term or not term.rank:
            return newest_first[0][1]
        return next(listed for since, listed in newest_first if since <= term.rank)

    return [meant(*pair) for pair in zip(codes, terms or [None] * len(codes), strict=True)]


def _respell(codes: Sequence[Code]) -> None:
    """A subject and a number replace an opaque spelling, such as a transcript's `cs225`."""
    spelled = {code.key: code for code in codes if code.subject}
    opaque = Listing.objects.filter(key__in=Among([*spelled], text=True), subject="")
    if course_of := dict(opaque.values_list("key", "course")):
        for key in course_of:
            naming.respell(spelled[key])
        identity.refresh(course_of.values())


def _runs(codes: Sequence[Code]) -> dict[str, list[tuple[int, Listed]]]:
    rows = Listing.objects.filter(key__in=Among([code.key for code in codes], text=True))
    runs = defaultdict(list)
    for key, since, *ids in rows.order_by("-since").values_list("key", "since", "pk", "course"):
        runs[key].append((since, Listed(*ids)))
    return dict(runs)


def terms(
    writer: Writer, names: Iterable[TermName | None], what: str = "terms"
) -> dict[TermName | None, int | None]:
    wanted = [name for name in dict.fromkeys(names) if name]
    columns = dict(zip(TermName._fields, zip(*wanted, strict=True), strict=False))
    ids = writer.named(what, Term, "name", columns) if wanted else []
    return {None: None} | dict(zip(wanted, ids, strict=True))


def rows(writer: Writer, records: Records) -> tuple[list[Listed], list[int | None]]:
    """For each record, the listing of its `code` and the id of its `term`."""
    names = list(records.columns["term"])
    listed = listings(writer, list(records.columns["code"]), names)
    ids = terms(writer, names)
    return listed, [ids[name] for name in names]


def instructors(writer: Writer, names: Iterable[str | None]) -> dict[str | None, int | None]:
    """A name that means nobody, such as “Staff”, gets None."""
    keys = {name: instructor_key(name) for name in names if name}
    wanted = {key: name for name, key in reversed(keys.items()) if key}
    columns = {"key": list(wanted), "name": list(wanted.values())}
    ids = dict(zip(wanted, writer.named("instructors", Instructor, "key", columns), strict=True))
    return {None: None} | {name: ids.get(key) for name, key in keys.items()}


def instructor_key(name: str) -> str:
    """“Lee, Ann” and “Ann Lee” are one person."""
    last, _comma, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    key = " ".join(re.findall(r"\w+", f"{first} {last}"))[:200]
    return "" if key in ("staff", "tba", "tbd", "n a") else key
