"""Everything that the solver decides on."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple

from courses.planning.checking import Draft, Facts, Placement
from courses.planning.completion.candidates import Shortlists
from courses.planning.completion.routes import Routes
from courses.planning.programs.outline import Outline, Part, Unit
from courses.planning.programs.pieces import Piece


class Sitting(NamedTuple):
    """One way to take a course once."""

    course: int
    credits: float
    # Counts the times that it is planned. Of one turn's sittings, at most one is taken.
    turn: int
    # The terms that it may go in.
    window: tuple[int, ...]
    cost: float = 0
    # Where the student has it now.
    placement: Placement | None = None


class Problem:
    def __init__(
        self,
        draft: Draft,
        outlines: Sequence[Outline],
        wanted: Collection[int],
        earned: Sequence[Piece],
        lists: Shortlists,
        width: int | None,
    ) -> None:
        self.draft, self.outlines, self.earned, self.lists = draft, outlines, earned, lists
        self.facts, self.cut = lists.candidates(width)
        self.routes = Routes(draft, self.facts, lists.named)
        self.wanted = [pk for pk in wanted if pk not in self.routes.held]
        # By course, the places in `earned` of those that may be taken again.
        self.retakes = {p.course: at for at, p in enumerate(earned) if p.course in draft.retakes}
        self.capacity = len(draft.terms) * draft.max_credits
        # What each course has earned, or will as the plan stands.
        self.so_far: dict[int, float] = {}
        for course, credits in (*draft.held, *((p.course, p.credits) for p in draft.placements)):
            self.so_far[course] = self.so_far.get(course, 0) + credits
        # More credits, or another turn, are only of use where credits are scarce.
        self._stretched = {
            pk
            for leaf, members in lists.members.items()
            if leaf.unit == Unit.CREDITS and leaf not in self.cut
            for pk in members
        }
        self.sittings = [*self._kept(), *(s for c in self.facts.values() for s in self._new(c))]

    def goals(self) -> Iterator[tuple[Outline, Part]]:
        """The smallest parts that must all be met."""
        for outline in self.outlines:
            for part in outline.root.walk():
                whole = part.unit == Unit.PARTS and part.need == len(part.parts)
                if part.mandatory and not whole and part.unit != Unit.HAND:
                    yield outline, part

    def piece(self, sitting: Sitting) -> Piece:
        if sitting.course in self.retakes:
            return self.earned[self.retakes[sitting.course]]._replace(retake=True)
        return Piece(sitting.course, self.lists.traits[sitting.course], sitting.credits, False)

    def _kept(self) -> Iterator[Sitting]:
        places = {term.rank: at for at, term in enumerate(self.draft.terms)}
        for turn, each in enumerate(self.draft.placements):
            window = self.routes.window(each.course)
            if each.fixed:
                window = [at for at in window if at == places[each.term]]
            yield Sitting(each.course, each.credits, -1 - turn, tuple(window), placement=each)

    def _new(self, course: Facts) -> Iterator[Sitting]:
        window, usual = tuple(self.routes.window(course.id)), self.lists.usual
        had, stretched = course.id in self.so_far, course.id in self._stretched
        due = not had or (course.id in self.retakes and course.id not in self.routes.placed)
        turns = len(window) if course.repeatable and stretched else int(bool(window) and due)
        most = min(course.most_credits or 0, self.draft.max_credits)
        # “0 to 4 credits” is not taken for none.
        least = course.credits or min(usual, most)
        sizes = {least}
        if stretched and most > least:
            sizes |= {most, *range(ceil(least), floor(min(most, least + 2 * usual)) + 1)}
        for turn in range(turns):
            for credits in sorted(sizes):
                # By the credit, or the largest courses would make up every total.
                cost = (10 + self.lists.merits[course.id].cost) * max(credits / usual, 1)
                cost += 15 * (credits != least) + 10 * (turn + had)
                yield Sitting(course.id, float(credits), turn, window, cost)
