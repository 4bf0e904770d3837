"""How far a student is with their programs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from courses.planning.programs import outline, pools, wording
from courses.planning.programs.assigning import assign
from courses.planning.programs.models import Program
from courses.planning.programs.outline import Part, Unit
from courses.planning.programs.pieces import Held, Piece, pieces_of
from courses.planning.programs.standing import Standing, standing_of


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
    # The courses of each pool. Audits may share it while the catalogue stays the same.
    members: dict[pools.Pool, dict[int, pools.Traits]] = field(default_factory=dict)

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

        The name ends with its program's.
        Requirements that take courses of any subject, such as total credits, name none.
        """
        widest_first = sorted(self.fillers.items(), key=lambda pair: -len(pair[1]))
        names = {
            part: part.name if part.name == title else f"{part.name} ({title})"
            for progress in self.programs
            for title in [progress.program.title]
            for part in progress.root.part.walk()
        }
        return {pk: names[part] for part, courses in widest_first for pk in courses}

    @property
    def detailed(self) -> list[Progress]:
        """The programs, with the fillers of their gaps."""
        for gap in self._gaps():
            # Those that are only cross-listed into the subjects that it asks for come last.
            courses, subjects = self.fillers.get(gap.part, {}).values(), gap.part.pool.subjects
            gap.fillers = sorted(courses, key=lambda c: c.code.rpartition(" ")[0] not in subjects)
            gap.searched = gap.part in self.fillers
        return self.programs

    @cached_property
    def fillers(self) -> dict[Part, dict[int, pools.Traits]]:
        """For each gap, the courses that would help to fill it. Three queries."""
        bounded = [gap for gap in self._gaps() if not gap.part.pool.boundless]
        if unread := {gap.part.pool for gap in bounded if gap.part.pool not in self.members}:
            shelf = pools.Shelf(pools.members(unread))
            for pool in unread:
                self.members[pool] = {pk: shelf.courses[pk] for pk in shelf.within(pool)}
        held = {piece.course: piece for piece in self.pieces}
        found = {
            gap.part: {
                pk: course
                for pk, course in self.members[gap.part.pool].items()
                if pk not in held or self._again(held[pk], gap)
            }
            for gap in bounded
        }
        for progress in self.programs:
            _keep_for_the_core({p: found[p] for p in progress.root.part.walk() if p in found})
        return found

    def _gaps(self) -> list[Standing]:
        return [gap for progress in self.programs for gap in progress.root.gaps()]

    def _again(self, piece: Piece, gap: Standing) -> bool:
        """Whether taking a course once more would help."""
        if not piece.traits.repeatable:
            return not piece.retake and not gap.part.takes_grade(piece.points)
        if gap.part.unit == Unit.COURSES and any(p.course == piece.course for p in gap.pieces):
            return False
        earned = sum(each.credits for each in self.pieces if each.course == piece.course)
        return piece.traits.repeat_limit is None or earned < piece.traits.repeat_limit


def _keep_for_the_core(fillers: dict[Part, dict[int, pools.Traits]]) -> None:
    """A course counts once in a program, so one that it requires by name is no elective."""
    required = [part for part in fillers if part.required_by_name]
    for part, its in fillers.items():
        for slot in () if part.required_by_name else required:
            for pk, course in fillers[slot].items():
                if slot.scope == part.scope and not course.repeatable:
                    its.pop(pk, None)


def audit(programs: Sequence[Program], held: Iterable[Held]) -> Audit:
    """One query. `pieces.held_by` gives a student's record, to which planned courses are added."""
    outlines = tuple(map(outline.of, programs))
    # In a fixed order, so that moving a course to another term finds the assignment in the cache.
    pieces = sorted(pieces_of(held), key=lambda piece: (not piece.done, piece.traits.code))
    assigned, proven = assign(outlines, tuple(pieces))
    progress = [
        Progress(
            program,
            standing_of(its.root, pieces, assigned),
            its.definition.description,
            wording.sharing(its.definition),
        )
        for program, its in zip(programs, outlines, strict=True)
    ]
    return Audit(progress, pieces, proven)
