"""Storing what a file says about its courses, whatever its kind."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from courses.catalogue import terms
from courses.catalogue.codes import Code
from courses.catalogue.identity.evidence import FACTS, Reader, Said, catalogued_subjects
from courses.catalogue.importing.regrouping import regroup
from courses.catalogue.importing.resolving import PER_BATCH, Listed
from courses.catalogue.models import Edition, Listing
from recommender.importing.records import Records
from recommender.importing.writer import Writer
from recommender.sql import Among

Source = Edition.Source
# The ids of a listing and of a term.
Place = tuple[int, int | None]


def store_editions(
    writer: Writer,
    records: Records,
    listed: Sequence[Listed],
    term_ids: Sequence[int | None],
    *,
    counted_as: str = "",
) -> None:
    """Upserts an Edition for each code and term, and brings the courses up to date.

    Call it after storing the file's other rows: it may merge and split courses, which takes
    those rows along and leaves the ids in `listed` out of date. A catalogue, whose entries
    outrank those of other files, says under which name they are counted.
    """
    given = [name for name in FACTS if name in records.columns or name in records.repeated]
    if not (given or counted_as):
        return
    places = [(each.listing, term) for each, term in zip(listed, term_ids, strict=True)]
    entries = list(_entries(records, places, given, bool(counted_as)).items())

    known = catalogued_subjects()
    editions = []
    for batch in writer.batches("catalogue entries", len(entries), PER_BATCH):
        with writer.transaction():
            editions += _upsert(writer, dict(entries[batch]), counted_as)
    subjects = {said.code.subject for said in editions if said.source > Source.TITLE} - {""}
    reader = Reader(known | subjects)
    # Read here, where no lock is held.
    read = [reader.entry(said) for said in editions if said.description or said.prerequisites]
    if verdicts := [entry.understood for entry in read if entry.prerequisite_text]:
        writer.notes.append(
            _("%(some)s of %(all)s prerequisite texts were fully understood.")
            % {"some": f"{sum(verdicts):,}", "all": f"{len(verdicts):,}"}
        )
    named = [*_naming(subjects - known if known else set()), *(said.code for said in editions)]
    regroup(writer, named, reader, editions)


def commonest(values: Iterable[str | None]) -> str:
    """What stands where a course's sections disagree, as those of its topics may."""
    votes = Counter(filter(None, values))
    return min(votes, key=lambda value: (-votes[value], -len(value), value), default="")


def _entries(
    records: Records, places: list[Place], given: list[str], is_catalogue: bool
) -> dict[Place, Said]:
    rows = defaultdict(list)
    for row, place in enumerate(places):
        rows[place].append(row)
    cells = {name: [[value] for value in column] for name, column in records.columns.items()}
    cells |= records.repeated
    codes, names = records.values("code", slice(None)), records.values("term", slice(None))
    undated = terms.TermName("", terms.rank_on(timezone.localdate()))

    entries = {}
    for place, its_rows in rows.items():
        term = names[its_rows[0]] or undated
        facts = {name: commonest(v for row in its_rows for v in cells[name][row]) for name in given}
        filled = {name for name, value in facts.items() if value}
        if filled or is_catalogue:
            source = Source.TITLE if filled == {"title"} else Source.SECTIONS
            source = Source.CATALOGUE if is_catalogue else source
            entries[place] = Said(term.rank, source, term.name, codes[its_rows[0]], **facts)
    return entries


def _upsert(writer: Writer, entries: dict[Place, Said], what: str) -> list[Said]:
    """Returns them as they are now stored, where a blank has left the earlier value."""
    listings = Among([listing for listing, _term in entries])
    rows = Edition.objects.filter(listing__in=listings)
    found: dict[Any, Any] = {(r["listing_id"], r["term_id"], r["source"]): r for r in rows.values()}
    stored = {p: row for p, said in entries.items() if (row := found.get((*p, said.source)))}
    changes: dict[str, dict[int, Any]] = defaultdict(dict)
    for place, row in stored.items():
        said = entries[place]
        news = {n: value for n in FACTS if (value := getattr(said, n)) and value != row[n]}
        news |= {"rank": said.rank} if news else {}
        entries[place] = said._replace(**{name: row[name] for name in ("rank", *FACTS)} | news)
        for name, value in news.items():
            changes[name][row["id"]] = value
    for name, values in changes.items():
        writer.update(Edition, name, values)
    new = {place: said for place, said in entries.items() if place not in stored}
    columns = {n: [getattr(said, n) for said in new.values()] for n in ("rank", "source", *FACTS)}
    columns["listing_id"], columns["term_id"] = [p[0] for p in new], [p[1] for p in new]
    writer.insert(Edition, columns)
    writer.count(what or "catalogue entries", len(entries), len(new), len(changes["rank"]))
    return list(entries.values())


def _naming(subjects: set[str]) -> list[Code]:
    """The codes whose entries may read differently, now that these are known to be subjects."""
    if not subjects:
        return []
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, subjects))})(?![a-z])", re.IGNORECASE)
    texts = Edition.objects.exclude(description="", prerequisites="")
    rows = texts.values_list("listing", "description", "prerequisites")
    ids = [pk for pk, *its_texts in rows if named.search(" ".join(its_texts))]
    listings = Listing.objects.filter(pk__in=Among(ids))
    return [Code(*row) for row in listings.values_list("code", "key", "subject", "number")]
