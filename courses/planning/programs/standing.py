"""How far one part of a program is."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from courses.planning.programs import pools
from courses.planning.programs.assigning import CREDITS_A_COURSE, SLACK
from courses.planning.programs.encoding import Claims
from courses.planning.programs.outline import Part, Unit
from courses.planning.programs.pieces import Piece


class State(StrEnum):
    """From the best to the worst."""

    DONE = "done"
    PLANNED = "planned"
    # No course is missing, but something is left to check by hand.
    CHECK = "check"
    MISSING = "missing"


_ORDER = list(State)


@dataclass(eq=False)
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
    # The courses that would help to fill it, and whether `Audit.detailed` has looked for them.
    fillers: list[pools.Traits] = field(default_factory=list)
    searched: bool = False

    @property
    def counted(self) -> list[tuple[Piece, bool]]:
        """Its pieces, each with whether it is done with a grade that counts here."""
        return [(piece, piece.done_for(self.part)) for piece in self.pieces]

    @property
    def leading(self) -> list["Standing"]:
        """The parts to show first: in a choice that is under way, only the chosen ones."""
        return self.chosen if self.part.is_choice and (self.met or self.bar[1]) else self.parts

    @property
    def others(self) -> list["Standing"]:
        return [part for part in self.parts if part not in self.leading]

    @property
    def unmet_parts(self) -> int:
        return len(self.chosen) - self.met_parts

    @property
    def bar(self) -> tuple[int, int]:
        """The percentages that are done, and done or planned. Only what is met reaches 100."""
        amounts = self.done, self.done + self.planned
        done, held = (int(100 * min(each / (self.need or 1) + SLACK, 1)) for each in amounts)
        return done, held

    @property
    def met_parts(self) -> int:
        return sum(part.state in (State.DONE, State.PLANNED) for part in self.chosen)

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


def standing_of(part: Part, pieces: list[Piece], assigned: Claims) -> Standing:
    if part.unit == Unit.HAND:
        return Standing(part, State.DONE if part.ticked else State.CHECK)
    if part.unit == Unit.PARTS:
        return _group(part, [standing_of(each, pieces, assigned) for each in part.parts])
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
