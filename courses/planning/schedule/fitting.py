"""Whether other courses would fit a student's week."""

from collections.abc import Sequence
from contextlib import suppress

from courses.planning.schedule.clashes import Clash, Time, worst
from courses.planning.schedule.components import Option, ways_to_take
from courses.planning.schedule.lists import find_term
from courses.planning.schedule.solving import Solver, TooHard
from courses.planning.schedule.weeks import options_of, week_of


def fits(person_id: int, course_ids: Sequence[int]) -> dict[int, bool | None]:
    """Whether each can be taken in full beside the chosen sections of the person's current list.

    None where that cannot be told: it has no sections in that term, or dates are missing.
    """
    if not course_ids or not (term := find_term(person_id)):
        return dict.fromkeys(course_ids)
    week = week_of(person_id, term)
    found: dict[int, bool | None] = {}
    for pk, options in options_of(course_ids, term, week.dates).items():
        busy = tuple(t for each in week.classes if each.entry.id != pk for t in each.option.times)
        found[pk] = None
        with suppress(TooHard):
            if _has_room(options, busy, Clash.MAYBE):
                found[pk] = True
            elif ways_to_take(options) and not _has_room(options, busy, Clash.YES):
                found[pk] = False
    return found


def _has_room(options: list[Option], busy: tuple[Time, ...], avoid: Clash) -> bool:
    bit = {each: 1 << n for n, each in enumerate(options) if worst(each.times, busy) < avoid}
    ways = [
        [sum(bit.get(each, 0) for each in component.options) for component in way]
        for way in ways_to_take(options)
    ]
    return Solver([each.times for each in options], avoid).any([ways]) is not None
