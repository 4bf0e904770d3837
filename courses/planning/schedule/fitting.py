"""Whether other courses would fit a student's week."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from courses.planning.schedule.clashes import Clash, Time, worst
from courses.planning.schedule.components import Option, ways_to_take
from courses.planning.schedule.lists import find_term
from courses.planning.schedule.solving import Solver, TooHard
from courses.planning.schedule.weeks import options_of, week_of
from recommender.errors import Unknown


def fitter(person_id: int, when: str = "") -> Callable[[Sequence[int]], dict[int, bool | None]]:
    """Tells whether courses can be taken in full beside the chosen sections of a person's list.

    That is the list for the term `when`, or else their current one. None where it cannot be
    told: the course has no sections in that term, or dates are missing.
    """
    term = None
    with suppress(Unknown):
        term = find_term(person_id, when)
    if term is None:
        return dict.fromkeys
    week = week_of(person_id, term)

    def fits(course_ids: Sequence[int]) -> dict[int, bool | None]:
        found = dict[int, bool | None].fromkeys(course_ids)
        for pk, options in options_of(course_ids, term, week.dates).items():
            busy = tuple(t for own in week.classes if own.entry.id != pk for t in own.option.times)
            with suppress(TooHard):
                found[pk] = _fits(options, busy)
        return found

    return fits


def _fits(options: list[Option], busy: tuple[Time, ...]) -> bool | None:
    if not (ways := ways_to_take(options)):
        return None
    verdicts = {each: worst(each.times, busy) for each in options}

    def has_room(avoid: Clash) -> bool:
        bit = {each: 1 << n for n, each in enumerate(options) if verdicts[each] < avoid}
        free = [[sum(bit.get(each, 0) for each in part.options) for part in way] for way in ways]
        return Solver([each.times for each in options], avoid).any([free]) is not None

    if has_room(Clash.MAYBE):
        return True
    return None if has_room(Clash.YES) else False
