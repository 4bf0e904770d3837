"""An import's last step: courses are worked out again, and the summary says what that did."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from courses.catalogue.codes import Code
from courses.catalogue.identity.evidence import Evidence, Reader, Said
from courses.catalogue.identity.plans import Outcome, Plan
from courses.catalogue.identity.settling import settle
from recommender.importing.writer import Writer

CODES_PER_BATCH = 400
NAMED = 10


def regroup(
    writer: Writer,
    named: Iterable[Code],
    reader: Reader,
    editions: Sequence[Said] = (),
    pairs: Sequence[tuple[Code, Code]] = (),
) -> None:
    """Also for rows that were there already, so that an interrupted import gets finished."""
    keys, outcome = sorted({code.key for code in named}), Outcome()
    if writer.dry_run:
        Plan(Evidence(keys, reader, editions, pairs)).report(outcome)
    else:
        for batch in writer.batches("courses", len(keys), CODES_PER_BATCH):
            with writer.transaction():
                settle(set(keys[batch]) - outcome.keys, reader, outcome)
    for codes, sentence in (
        (outcome.merged, _("Codes that joined a cross-listed or equivalent course: %s.")),
        (outcome.parted, _("Codes that left the course they were listed with: %s.")),
        (outcome.split, _("Reused numbers, each split into an old and a new course: %s.")),
        (outcome.overruled, _("Equivalents kept apart, as the catalogue or staff differ: %s.")),
    ):
        if found := sorted(set(codes)):
            more = ", …" if len(found) > NAMED else ""
            writer.notes.append(sentence % f"{len(found):,} ({', '.join(found[:NAMED])}{more})")
