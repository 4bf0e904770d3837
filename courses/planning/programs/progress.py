"""How far a student is with their programs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from courses.planning.programs import outline, pools, wording
from courses.planning.programs.assigning import CREDITS_A_COURSE, SLACK, assign
from courses.planning.programs.encoding import Claims
from courses.planning.programs.models import Program
from courses.planning.programs.outline import Part, Unit
from courses.planning.programs.pieces import Held, Piece, pieces_of


class State(StrEnum):
    """From the best to the worst."""

    DONE = "done"
    PLANNED = "planned"
    # No course is missing, but something is left to check by hand.
    CHECK = "check"
    MISSING = "missing"


_ORDER = list(State)


@dataclass
class Standing:
    """A part of a program, and what counts toward it."""

    part: Part
    state: State
    # In the part's unit. For a group of parts they are in courses, of which credits are a share.
    need: float = 0
    done: float = 0
    planned: float = 0
    pieces: list[Piece] = field(default_factory=list)
    parts: list["Standing"] = field(default_factory=list)
    # Those of `parts` that it rests on: in a choice, the ones that are furthest along.
    chosen: list["Standing"] = field(default_factory=list)

    @property
    def missing(self) -> float:
        return max(round(self.need - self.done - self.planned, 3), 0)

    @property
    def met(self) -> bool:
        """Whether no course is missing, once the planned ones are passed."""
        return self.state != State.MISSING

    def counting(self) -> Iterator["Standing"]:
        yield self
        for part in self.chosen:
            yield from part.counting()

    def gaps(self) -> Iterator["Standing"]:
        """The unmet leaves that would bring it closer, in any option of an unmet choice."""
        if not self.met:
            if not self.parts:
                yield self
            for part in self.parts:
                yield from part.gaps()


@dataclass
class Progress:
    program: Program
    root: Standing
    description: str
    # Its limit on sharing, in words.
    sharing: str

    @property
    def met(self) -> bool:
        return self.root.met

    @property
    def by_hand(self) -> list[Part]:
        """What is left to check by hand."""
        parts = (standing.part for standing in self.root.counting())
        return [part for part in parts if part.unit == Unit.HAND and not part.ticked]


@dataclass
class Audit:
    programs: list[Progress]
    pieces: list[Piece]
    # False if the solver ran out of time, so that a better assignment may exist.
    proven: bool

    @property
    def met(self) -> bool:
        return all(progress.met for progress in self.programs)

    def toward(self) -> list[tuple[Piece, list[tuple[Program, Part]]]]:
        """Each piece, with the requirements other than totals that it counts toward."""
        found: dict[int, list[tuple[Program, Part]]] = {id(piece): [] for piece in self.pieces}
        for progress in self.programs:
            for standing in progress.root.counting():
                for piece in () if standing.part.total else standing.pieces:
                    found[id(piece)].append((progress.program, standing.part))
        return [(piece, found[id(piece)]) for piece in self.pieces]

    def needed(self) -> dict[int, str]:
        """The courses that would advance an unmet requirement, each with the narrowest one's name.

        Requirements that take courses of any subject, such as total credits, name none.
        """
        widest_first = sorted(self.fillers.items(), key=lambda pair: -len(pair[1]))
        return {pk: part.name for part, courses in widest_first for pk in courses}

    @cached_property
    def fillers(self) -> dict[Part, dict[int, pools.Traits]]:
        """For each gap, the courses that would help to fill it. Three queries."""
        gaps = [gap for progress in self.programs for gap in progress.root.gaps()]
        bounded = [gap for gap in gaps if not gap.part.pool.boundless]
        courses = pools.members(gap.part.pool for gap in bounded)
        held = {piece.course: piece for piece in self.pieces}
        return {
            gap.part: {
                pk: course
                for pk, course in courses.items()
                if gap.part.pool.holds(course) and (pk not in held or self._again(held[pk], gap))
            }
            for gap in bounded
        }

    def _again(self, piece: Piece, gap: Standing) -> bool:
        """Whether taking a course once more would help."""
        if not piece.traits.repeatable:
            return not piece.retake and not gap.part.takes_grade(piece.points)
        if gap.part.unit == Unit.COURSES and any(p.course == piece.course for p in gap.pieces):
            return False
        earned = sum(each.credits for each in self.pieces if each.course == piece.course)
        return piece.traits.repeat_limit is None or earned < piece.traits.repeat_limit


def audit(programs: Sequence[Program], held: Iterable[Held]) -> Audit:
    """One query. `pieces.held_by` gives a student's record, to which planned courses are added."""
    outlines = tuple(map(outline.of, programs))
    # In a fixed order, so that moving a course to another term finds the assignment in the cache.
    pieces = sorted(pieces_of(held), key=lambda piece: (not piece.done, piece.traits.code))
    assigned, proven = assign(outlines, tuple(pieces))
    progress = [
        Progress(
            program,
            _standing(its.root, pieces, assigned),
            its.definition.description,
            wording.sharing(its.definition),
        )
        for program, its in zip(programs, outlines, strict=True)
    ]
    return Audit(progress, pieces, proven)


def _standing(part: Part, pieces: list[Piece], assigned: Claims) -> Standing:
    if part.unit == Unit.HAND:
        return Standing(part, State.DONE if part.ticked else State.CHECK)
    if part.unit == Unit.PARTS:
        return _group(part, [_standing(each, pieces, assigned) for each in part.parts])
    its = [pieces[at] for at in assigned[part]]
    done = sum(piece.worth(part) for piece in its if piece.done_for(part))
    held = sum(piece.worth(part) for piece in its)
    enough = part.need - SLACK
    state = State.DONE if done >= enough else State.PLANNED if held >= enough else State.MISSING
    return Standing(part, state, part.need, round(done, 3), round(held - done, 3), its)


def _group(part: Part, parts: list[Standing]) -> Standing:
    chosen = [each for each in parts if each.part in part.options]
    if part.is_choice:
        chosen.sort(key=lambda s: (_ORDER.index(s.state), -(s.done + s.planned) / (s.need or 1)))
        del chosen[int(part.need) :]
    state = max((each.state for each in chosen), key=_ORDER.index, default=State.DONE)
    group = Standing(part, state, parts=parts, chosen=chosen)
    for each in chosen:
        size = CREDITS_A_COURSE if each.part.unit == Unit.CREDITS else 1
        done = min(each.done, each.need)
        group.need += each.need / size
        group.done += done / size
        group.planned += min(each.planned, each.need - done) / size
    return group
