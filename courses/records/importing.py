"""The `transcripts` file. It writes only imported rows, so students' own changes stand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.catalogue.importing import resolving
from courses.catalogue.importing.columns import CODE, PARTS, TERM, with_codes, with_terms
from courses.records import grading
from courses.records.counting import settle
from courses.records.models import Student, Taken
from recommender.importing.kinds import USER, Kind, by_people
from recommender.importing.records import Records
from recommender.importing.tables import Field, Table, cells
from recommender.importing.tables.parsing import is_placeholder
from recommender.importing.writer import Writer
from recommender.models import Domain, Person
from recommender.sql import Among

PER_BATCH = 12_000
# Far above any scale, and any course's credits.
MAX_NUMBER = 10_000
_FACTS = ("grade", "points", "instructor_id", "credits")
_IDS = ("person_id", "term_id", "listing_id", "course_id")
_short = cells.line(grading.MAX_GRADE)


def _grade(cell: str) -> str | None:
    return None if is_placeholder(cell) else grading.spelled(_short(cell) or "") or None


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    def bounded(number: float | None) -> float | None:
        if number is not None and number > MAX_NUMBER:
            raise ValueError(_("the number is too large. Keep it below %s") % f"{MAX_NUMBER:,}")
        return number

    table = with_terms(with_codes(table, opaque=True), given, required=False, opaque=True)
    for field in ("grade_points", "credits"):
        table = table.derived(field, bounded, field)
    # So that `load` finds these columns, blank, where the file lacks them.
    for field in ("grade", "instructor"):
        table = table.derived(field, lambda value: value, field)
    return table


def _load(records: Records, writer: Writer) -> None:
    users = records.columns["user"]
    people = writer.people(users.values)[users.codes]
    # Each student's rows together, so that few of them are settled more than once.
    order = np.argsort(people, kind="stable")
    codes, terms, names, grades, points, credits = (
        records.values(field, order)
        for field in ("code", "term", "instructor", "grade", "grade_points", "credits")
    )
    listed = resolving.listings(writer, codes, terms)
    term_ids = resolving.terms(writer, records.columns["term"].values)
    instructor_ids = resolving.instructors(writer, records.columns["instructor"].values)
    person_ids = people[order].tolist()
    for batch in writer.batches("transcripts", records.count, PER_BATCH):
        rows = {
            (person_ids[n], codes[n].key, term_ids[terms[n]]): (
                listed[n], grades[n], points[n], instructor_ids[names[n]], credits[n],
            )
            for n in range(records.count)[batch]
        }  # fmt: skip
        with writer.transaction():
            _store(writer, rows)


def _store(writer: Writer, rows: Mapping[tuple[Any, ...], Sequence[Any]]) -> None:
    people = sorted({key[0] for key in rows})
    list(writer.locked(Person.objects.filter(pk__in=Among(people)).order_by("pk").values("pk")))
    theirs = Taken.objects.filter(person__in=Among(people), source=Taken.Source.IMPORTED)
    # By code, as a row without a term stays with the old course when its number is split.
    found = theirs.values_list("person", "listing__key", "term", "pk", *_FACTS)
    stored = {row[:3]: row[3:] for row in found}
    new: list[tuple[Any, ...]] = []
    changes: dict[str, dict[int, Any]] = defaultdict(dict)
    for key, (listed, grade, points, instructor, credits) in rows.items():
        if key not in stored:
            points = grading.points_of(grade or "", points)
            new.append((key[0], key[2], *listed, grade or "", points, instructor, credits))
            continue
        pk, *before = stored[key]
        after = _updated(before, grade, points, instructor, credits)
        for column, old, value in zip(_FACTS, before, after, strict=True):
            if old != value:
                changes[column][pk] = value

    if new:
        columns = dict(zip((*_IDS, *_FACTS), zip(*new, strict=True), strict=True))
        # The flags start as most rows end, so that `settle` has few to write again.
        usual: dict[str, Sequence[Any]] = {
            "source": [Taken.Source.IMPORTED.value] * len(new),
            "counts": [True] * len(new),
            "pools": [points is not None for points in columns["points"]],
        }
        writer.insert(Taken, {**columns, **usual})
    for column, values in changes.items():
        writer.update(Taken, column, values)
    if (new or changes) and not writer.dry_run:
        settle(people, {row[3] for row in new})
    updated = {pk for values in changes.values() for pk in values}
    writer.count("transcripts", len(rows), created=len(new), updated=len(updated))


def _updated(
    before: Sequence[Any],
    grade: str | None,
    points: float | None,
    instructor: int | None,
    credits: float | None,
) -> tuple[Any, ...]:
    """A blank cell keeps what is stored, but a new grade does not keep the old one's points."""
    old_grade, old_points, old_instructor, old_credits = before
    grade = grade or old_grade
    kept = points is None and grade == old_grade
    return (
        grade,
        old_points if kept else grading.points_of(grade, points),
        instructor or old_instructor,
        old_credits if credits is None else credits,
    )


def _export(domain: Domain) -> Iterator[Sequence[Any]]:
    """Where a student has edited a row, it is still as it was imported."""
    withdrawn = Student.objects.filter(withdrawn=True).values("person")
    rows = Taken.objects.filter(source=Taken.Source.IMPORTED).exclude(person__in=withdrawn)
    rows = rows.exclude(removed=True, edited=False).annotate(name=Coalesce("term__name", Value("")))
    facts = ("grade", "points", "instructor__name", "credits")
    found = by_people(domain, rows, "course", "listing__code", "name", "pk", *facts)
    for user, theirs in groupby(found, itemgetter(0)):
        # By their own code, which a merge leaves as it is.
        for _user, _course, code, term, _pk, *rest in sorted(theirs, key=itemgetter(2, 3)):
            yield user, code, term, *rest


GRADE = Field("grade", _grade, synonyms=("letter grade", "final grade", "letter", "mark"))
CREDITS = Field(
    "credits", cells.number(0), synonyms=("credit", "credit hours", "hours", "units", "attempted")
)
TRANSCRIPTS = Kind(
    "transcripts",
    [
        replace(USER, synonyms=(*USER.synonyms, "student", "student id", "student number")),
        CODE,
        TERM,
        GRADE,
        Field("grade_points", cells.number(0), synonyms=("grade point", "points")),
        Field("instructor", cells.line(200), synonyms=("teacher", "professor")),
        CREDITS,
    ],
    unique=("user", "code", "term"),
    load=_load,
    export=_export,
    parts=PARTS,
    derive=_derive,
    may_be_given=("term",),
    description=gettext_lazy("The courses that students took, with their grades."),
)
