"""Chooses courses, then their terms, and looks further afield only when that fails."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic

from django.utils.translation import gettext as _

from courses.planning.checking import Draft, Kind, Placement, check
from courses.planning.completion import conflicts, obstacles
from courses.planning.completion.candidates import Shortlists
from courses.planning.completion.choosing import Choice
from courses.planning.completion.liking import Liking
from courses.planning.completion.placing import Timetable
from courses.planning.completion.problem import Problem, Sitting
from courses.planning.completion.results import Completion, Impossible
from courses.planning.programs import outline
from courses.planning.programs.models import Program
from courses.planning.programs.pieces import Held, pieces_of, to_retake

SECONDS = 20
# None is the whole catalogue.
_WIDTHS = (1, 4, None)
# The most sittings that the solver is asked to choose from and to place at once.
_MOST_TIMED = 2000
# Less than one course in a whole degree, so that none is needless.
_GAP = 0.003
# Choosing and placing at once is slow to prove its last percent.
_TIMED_GAP = 0.02


def complete(
    draft: Draft,
    programs: Sequence[Program],
    wanted: Iterable[int] = (),
    liking: Liking | None = None,
    record: Sequence[Held] | None = None,
) -> Completion | Impossible:
    """Adds what the programs and the `wanted` courses need, and moves only what is not fixed.

    `record` is `pieces.held_by` the student. Without it, every grade is taken to be good enough.
    """
    if record is None:
        record = [Held(each.course, each.credits) for each in draft.held]
        record += [Held(None, draft.other_credits)] if draft.other_credits else []
    clock, wanted = _Clock(), list(dict.fromkeys(wanted))
    outlines, earned = [outline.of(program) for program in programs], pieces_of(record)
    draft = replace(draft, retakes={*draft.retakes, *to_retake(outlines, earned)})
    if reason := next(obstacles.in_draft(draft), ""):
        return Impossible(reason)
    lists = Shortlists(draft, outlines, wanted, liking)
    first = None
    for width in _WIDTHS:
        problem = Problem(draft, outlines, wanted, earned, lists, width)
        if reason := next(obstacles.in_problem(problem), ""):
            return Impossible(reason)
        found, timed = _search(problem, clock)
        if found:
            return found
        if not clock.finished:
            break
        # What fails among requirements whose courses are all here fails in the whole catalogue.
        whole = [goal for goal in problem.goals() if problem.cut.isdisjoint(goal[1].walk())]
        if reason := conflicts.explain(problem, whole, timed, clock.share()):
            return Impossible(reason)
        if not problem.cut:
            return Impossible(_("These requirements cannot all be met in the terms that remain."))
        first = first or partial(conflicts.explain, problem, list(problem.goals()), timed)
    hint = first(clock.share()) if first else ""
    said = _("No plan was found in the time allowed, though one may exist.")
    hint = _("Among the likeliest courses: %s") % hint if hint else _("Try more terms or credits.")
    return Impossible(f"{said} {hint}", proven=False)


class _Clock:
    def __init__(self) -> None:
        self._end = monotonic() + SECONDS
        # False once a search has been given up.
        self.finished = True

    def share(self) -> float:
        """Of the time that is left, so that the next step has some too."""
        return max((self._end - monotonic()) / 2, 0.5)


def _search(problem: Problem, clock: _Clock) -> tuple[Completion | None, bool]:
    """A plan if there is one, and whether it came to weighing terms."""
    for timed in (False, True):
        if timed and len(problem.sittings) > _MOST_TIMED:
            clock.finished = False
            break
        choice = Choice(problem, timed)
        choice.demand([*choice.own(), *(choice.met[each.root] for each in problem.outlines)])
        values, clock.finished = choice.model.solve(clock.share(), _TIMED_GAP if timed else _GAP)
        if values is None:
            break
        if not (chosen := choice.chosen(values)):
            return _completion(problem, [], []), timed
        terms, clock.finished = Timetable(problem, chosen).solve(clock.share())
        # An uneven plan is better than none, if time ran out before an even one was found.
        if terms := terms or choice.terms(values):
            return _completion(problem, chosen, terms), timed
    return None, timed


def _completion(problem: Problem, chosen: Sequence[Sitting], terms: Sequence[int]) -> Completion:
    draft, added, moved, kept = problem.draft, [], [], []
    for each, at in zip(chosen, terms, strict=True):
        rank = draft.terms[at].rank
        if each.placement is None:
            added.append(Placement(each.course, rank, each.credits))
        elif each.placement.term == rank:
            kept.append(each.placement)
        else:
            moved.append(each.placement._replace(term=rank))
    facts = {**draft.facts, **{each.course: problem.facts[each.course] for each in chosen}}
    placements = sorted([*kept, *moved, *added], key=lambda p: (p.term, facts[p.course].code))
    whole = replace(draft, facts=facts, placements=placements)
    by_hand = [found for found in check(whole) if found.kind == Kind.CONDITION]
    conditions = {found.course: found.conditions for found in by_hand if found.course}
    parts = (part for each in problem.outlines for part in each.root.walk())
    unticked = [part.rule for part in parts if part.mark and part.mandatory and not part.ticked]
    return Completion(whole, added, moved, conditions, unticked)
