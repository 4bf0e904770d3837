"""What a transcript would add to a record, and which of its lines would not. Nothing is written."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from courses.catalogue.codes import key_of
from courses.catalogue.models import Listing
from courses.records.actions.attempts import Effect, effect_of, held_by
from courses.records.entries import MAX_TITLE, Entry, Resolver, sitting_of
from courses.records.models import Taken
from courses.records.pasting import files, lines
from courses.records.pasting.results import Facts
from recommender.errors import Refused
from recommender.sql import Among

MAX_ENTRIES = 300


class Understood(NamedTuple):
    number: int
    text: str
    entry: Entry
    # The course's, or the entry's own.
    title: str
    effect: Effect


class Unread(NamedTuple):
    number: int
    text: str
    reason: str = ""


class Review(NamedTuple):
    understood: list[Understood]
    # Lines that seem to name a course, each with why it cannot be added.
    unread: list[Unread]
    # Headings, totals and everything else.
    skipped: list[Unread]


def review(person_id: int, data: bytes) -> Review:
    text = files.text_of(data)
    found = files.table_in(text) or lines.read(text, _known(lines.keys_in(text)))
    entries = [each.entry for each in found if each.entry]
    if len(entries) > MAX_ENTRIES:
        raise Refused(_("That is more than %s courses. Add them in parts.") % MAX_ENTRIES)
    resolver, held = Resolver(entries), held_by(person_id)
    held_courses = {course for course, _term in held}
    understood: dict[tuple[int | str, str], Understood] = {}
    unread, skipped = [], []
    for number, line, entry in found:
        if entry is None:
            skipped.append(Unread(number, line))
            continue
        if entry.source != Taken.Source.TYPED and key_of(entry.code) not in resolver.listings:
            entry = entry._replace(code="", title=f"{entry.code} {entry.title}"[:MAX_TITLE])
        try:
            row = resolver.row(person_id, entry)
        except Refused as refusal:
            unread.append(Unread(number, line, str(refusal)))
            continue
        sitting = sitting_of(row)
        effect = effect_of(row, held.get(sitting))
        if effect == Effect.NEW and not row.term and row.course_id in held_courses:
            effect = Effect.KNOWN
        title = row.course.title if row.course else row.title
        this = Understood(number, line, Entry.of(row), title, effect)
        earlier = understood.setdefault(sitting, this)
        if earlier is this:
            continue
        if row.grade and not earlier.entry.grade:
            understood[sitting], this = this, earlier
        if not row.course and row.credits:
            # Two blocks of credit with one name, such as “MATH 1XX”, add up.
            both = (understood[sitting].entry.credits or 0) + (this.entry.credits or 0)
            entry = understood[sitting].entry._replace(credits=both)
            understood[sitting] = understood[sitting]._replace(entry=entry)
        else:
            reason = _("Line %s has the same course and term.") % understood[sitting].number
            unread.append(Unread(this.number, this.text, reason))
    return Review(list(understood.values()), unread, skipped)


def _known(keys: set[str]) -> dict[str, Facts]:
    listings = Listing.objects.current().filter(key__in=Among(sorted(keys), text=True))
    facts = listings.values_list("key", *(f"course__{name}" for name in Facts._fields))
    return {key: Facts(*its) for key, *its in facts}
