"""Which courses a student can take in a term, as the pipeline's gate asks it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from courses.catalogue.codes import key_of
from courses.catalogue.prerequisites import State, evaluate
from courses.catalogue.terms import TermName
from courses.planning.checking import Checker, Draft, Facts, Finding, Held, Kind, calendar, facts
from courses.planning.schedule.fitting import fitter
from courses.records.holdings import earned_ids

TERMS_AHEAD = 4


class Note(NamedTuple):
    """Something that stands between a student and a course."""

    # Otherwise the course stays in, flagged.
    bars: bool
    # Without one, it is about their schedule.
    finding: Finding | None = None

    @property
    def kind(self) -> str:
        return self.finding.kind.value if self.finding else "schedule"

    @property
    def text(self) -> str:
        if self.finding:
            return self.finding.text
        if self.bars:
            return _("It clashes with your schedule.")
        return _("It is not known whether it fits your schedule.")


def coming_terms() -> list[TermName]:
    seasons = calendar.campus()
    first = calendar.upcoming(timezone.localdate(), seasons)
    return [first, *calendar.following(first.rank, seasons, TERMS_AHEAD - 1)]


class Screen:
    """Called with course ids, it answers those to leave out, and keeps its `notes` on each."""

    def __init__(
        self,
        person: int,
        term: TermName,
        known: dict[int, Facts] | None = None,
        *,
        fitting: bool = False,
        lenient: bool = False,
    ) -> None:
        self.person, self.term, self.fitting, self.lenient = person, term, fitting, lenient
        self.known = {} if known is None else known
        self.notes: dict[int, list[Note]] = {}

    def __call__(self, ids: Sequence[int]) -> set[int]:
        self._examine([pk for pk in ids if pk not in self.notes])
        return {pk for pk in ids if any(note.bars for note in self.notes[pk])}

    @cached_property
    def earned(self) -> set[int]:
        return earned_ids(self.person)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(Draft([self.term], self.known, [Held(pk, 0) for pk in self.earned]))

    @cached_property
    def _fits(self) -> Callable[[Sequence[int]], dict[int, bool | None]]:
        return fitter(self.person, self.term.name)

    def _examine(self, ids: list[int]) -> None:
        if ids and (unread := {*ids, *self.earned} - self.known.keys()):
            self.known.update(facts.load(unread))
        for pk in ids:
            found = self._checker.adding(self.known[pk], self.term)
            self.notes[pk] = [self._note(each) for each in found if each.kind != Kind.LOAD]
        if self.fitting and ids:
            open_to_them = [pk for pk in ids if not any(note.bars for note in self.notes[pk])]
            for pk, fit in self._fits(open_to_them).items():
                if not fit:
                    self.notes[pk].append(Note(bars=fit is not None))

    def _note(self, finding: Finding) -> Note:
        bars = finding.blocks and not self.lenient and not _may_be_met(finding)
        return Note(bars, finding)


def _may_be_met(finding: Finding) -> bool:
    """By taking another course beside it, or by one that no record can show."""
    if finding.kind == Kind.PREREQUISITE and finding.lacking:
        lacking = {key_of(code) for code in finding.lacking}
        return evaluate(finding.missing, lacking, ()).state is not State.UNMET
    return finding.kind == Kind.COREQUISITE


def screens() -> Callable[[int], Screen]:
    """For the people of one query, who share what is read about courses."""
    term, known = coming_terms()[0], dict[int, Facts]()
    return lambda person: Screen(person, term, known)
