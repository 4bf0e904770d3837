"""From what a student says that they took to unsaved rows. No course is ever created."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from courses.catalogue import codes, terms
from courses.catalogue.models import Listing, Term
from courses.records import grading
from courses.records.models import Taken
from recommender.errors import Refused
from recommender.sql import Among

OWN_SOURCES = (Taken.Source.TYPED, Taken.Source.TRANSFER, Taken.Source.PLACEMENT)
MAX_TITLE = 200
MAX_CREDITS = 200
FIRST_YEAR = 1950
# A term may be entered this long before it begins.
NOTICE = timedelta(days=120)


class Entry(NamedTuple):
    code: str = ""
    term: str = ""
    grade: str = ""
    # None means the course's least.
    credits: float | None = None
    source: str = Taken.Source.TYPED
    # Of credit from elsewhere that stands for no course here.
    title: str = ""

    @classmethod
    def of(cls, taken: Taken) -> "Entry":
        source = Taken.Source.TYPED if taken.imported else taken.source
        code, term = taken.listing.code if taken.listing else "", str(taken.term or "")
        return cls(code, term, taken.grade, taken.credits, source, taken.title)


class Resolver:
    """Looks up the codes and terms of many entries at once."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        keys = [codes.key_of(entry.code) for entry in entries if _is_text(entry.code)]
        found = Listing.objects.filter(key__in=Among(keys, text=True)).select_related("course")
        self.listings = defaultdict(list)
        for listing in found.order_by("-since"):
            self.listings[listing.key].append(listing)
        self.terms = {term.name: term for term in Term.objects.all()}

    def row(self, person_id: int, entry: Entry, held_grade: str = "") -> Taken:
        """Its term may be unsaved too. A grade of another system passes if it is `held_grade`."""
        if not all(map(_is_text, (entry.code, entry.term, entry.grade, entry.title))):
            raise Refused(_("Remove the control characters from what you wrote."))
        if entry.source not in OWN_SOURCES:
            raise Refused(_("Say whether it was taken here, transferred or placed out of."))
        grade = grading.spelled(entry.grade)
        if grade != held_grade and not (
            grading.may_be_typed(grade) and len(grade) <= grading.MAX_GRADE
        ):
            raise Refused(
                _("“%s” is not a known grade. Write one such as A-, P, W or 3.7.") % grade[:20]
            )
        if entry.credits is not None and not 0 <= entry.credits <= MAX_CREDITS:
            raise Refused(_("Credits must be a number from 0 to %s.") % MAX_CREDITS)
        row = Taken(person_id=person_id, source=entry.source, grade=grade, credits=entry.credits)
        row.term = self._term(entry.term)
        row.points = grading.points_of(grade) if entry.source == Taken.Source.TYPED else None
        if entry.code.strip():
            row.listing = self._listing(entry.code, row.term)
            row.course, row.title = row.listing.course, ""
        else:
            row.title = _title(entry)
        return row

    def save_term(self, row: Taken) -> None:
        if row.term:
            if (term := self.terms[row.term.name]).pk is None:
                term = self.terms[term.name] = Term.objects.made(terms.parse(term.name))
            row.term = term

    def _term(self, text: str) -> Term | None:
        """One that the site has, or else a season of a year that could be on a transcript."""
        if not text.strip():
            return None
        name = terms.parse(text)
        if name.name not in self.terms:
            year = name.rank // 100
            if not name.season or year < FIRST_YEAR:
                raise Refused(
                    _("“%s” is not a term. Write a season and a year, such as Fall 2024.")
                    % text[: terms.MAX_TERM]
                )
            name = terms.named(name.season, year)
            if name.name not in self.terms and name.rank > latest_rank():
                raise Refused(
                    _("%s is too far ahead. Add the course when you take it.") % name.name
                )
        return self.terms.setdefault(name.name, Term(**name._asdict()))

    def _listing(self, code: str, term: Term | None) -> Listing:
        """What the code meant in that term."""
        newest_first = self.listings.get(codes.key_of(code))
        if not newest_first:
            raise Refused(
                _("The catalogue has no course “%s”. Check its code.") % code[: codes.MAX_CODE]
            )
        meant = (each for each in newest_first if term and 0 < term.rank >= each.since)
        return next(meant, newest_first[0])


def latest_rank() -> int:
    return terms.rank_on(timezone.localdate() + NOTICE)


def sitting_of(row: Taken) -> tuple[int | str, str]:
    """A record has one row for each of these. A course's codes share it."""
    return row.course_id or row.title.casefold(), str(row.term or "")


def _title(entry: Entry) -> str:
    title = " ".join(entry.title.split())
    if entry.source == Taken.Source.TYPED:
        raise Refused(_("Name the course by its code, such as CS 225."))
    if not 0 < len(title) <= MAX_TITLE or entry.credits is None:
        raise Refused(
            _("Without a course here, give a name of up to %s characters, and the credits.")
            % MAX_TITLE
        )
    return title


def _is_text(text: str) -> bool:
    return not any(unicodedata.category(c) in ("Cc", "Cs") and not c.isspace() for c in text)
