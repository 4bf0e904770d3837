"""The university's own surveys of its courses: a mean for each question."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from courses.catalogue.importing import resolving
from courses.catalogue.importing.columns import CODE, PARTS, TERM, with_codes, with_terms
from courses.catalogue.importing.counts import Count
from courses.catalogue.importing.teachers import INSTRUCTOR, with_main_instructor
from courses.catalogue.importing.upserting import upsert
from courses.catalogue.models import Evaluation
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import Domain

UNIQUE = ("listing_id", "term_id", "question", "instructor_id")
MAX_MEAN = 1000
# Higher apps work out what follows from the rows, given the ids of the file's listings.
AFTERWARDS: list[Callable[[list[int]], None]] = []


def _derive(table: Table, given: Mapping[str, str]) -> Table:
    def bounded(mean: float) -> float:
        if abs(mean) > MAX_MEAN:
            raise ValueError(_("the mean is beyond %d. Check its decimal mark") % MAX_MEAN)
        return mean

    table = with_main_instructor(with_terms(with_codes(table), given))
    return table.derived("mean", bounded, "mean")


def _load(records: Records, writer: Writer) -> None:
    listed, term_ids = resolving.rows(writer, records)
    people = resolving.instructors(writer, records.columns["instructor"].values)
    columns = [records.columns[name] for name in ("question", "instructor", "mean", "responses")]
    rows = [
        dict(zip(UNIQUE, (each.listing, term, question, people[name]), strict=True))
        | {"mean": mean, "responses": count}
        for each, term, question, name, mean, count in zip(listed, term_ids, *columns, strict=True)
    ]
    for batch in writer.batches("evaluations", len(rows), resolving.PER_BATCH):
        with writer.transaction():
            changes = upsert(writer, Evaluation, UNIQUE, rows[batch])
        writer.count("evaluations", len(rows[batch]), *map(len, changes))
    for follow in () if writer.dry_run else AFTERWARDS:
        follow(list({each.listing for each in listed}))


def _export(domain: Domain) -> Iterator[tuple[Any, ...]]:
    rows = Evaluation.objects.values_list(
        "listing__code",
        "term__rank",
        "term__name",
        "question",
        "mean",
        "responses",
        "instructor__name",
    )
    for code, _rank, *rest in sorted(rows, key=lambda row: (*row[:4], row[-1] or "")):
        yield code, *rest


EVALUATIONS = Kind(
    "evaluations",
    [
        CODE,
        TERM,
        Field("question", cells.line(300), required=True, synonyms=("question text", "prompt")),
        Field(
            "mean",
            cells.number(),
            required=True,
            synonyms=("average", "avg", "mean score", "score", "rating"),
        ),
        Field(
            "responses",
            Count(),
            required=True,
            synonyms=("n", "respondents", "response count", "number of responses", "count"),
        ),
        INSTRUCTOR,
    ],
    unique=("code", "term", "question", "instructor"),
    load=_load,
    export=_export,
    description=gettext_lazy("The mean answers to the university’s own course surveys."),
    people=(),
    parts=PARTS,
    derive=_derive,
    may_be_given=("term",),
)
