"""Finds sections that do not clash, within a fixed amount of work. It knows nothing but times.

Candidates are numbered, and a set of them is the bits of an integer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nsmallest
from typing import Any, NamedTuple

from courses.planning.schedule.clashes import Clash, Time, clash

# Steps of a search for any answer, and partial weeks scored in a search for the best.
MAX_STEPS = 20_000
MAX_SCORED = 40_000
# Each way to take a course is a set of candidates for each of its components.
Ways = list[list[int]]


class TooHard(Exception):
    """The steps ran out before the question was settled."""


class _Partial(NamedTuple):
    taken: tuple[int, ...]
    allowed: int


class Solver:
    def __init__(self, candidates: Sequence[tuple[Time, ...]], avoid: Clash = Clash.MAYBE) -> None:
        self._candidates, self._avoid, self._steps = candidates, avoid, 0
        self._meeting_at: dict[Time, int] = defaultdict(int)
        self._ruled_out: dict[Time, int] = {}
        for number, times in enumerate(candidates):
            for time in times:
                self._meeting_at[time] |= 1 << number

    def any(self, courses: Sequence[Ways], allowed: int = -1) -> tuple[int, ...] | None:
        """Depth first, and the tightest choice first. None proves that there is no answer."""
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise TooHard
        if not courses:
            return ()
        ways, *rest = sorted(courses, key=lambda ways: _room(ways, allowed))
        if len(ways) != 1 or len(ways[0]) > 1:
            split = ([*([[each]] for each in way), *rest] for way in ways)
            return next(filter(None, (self.any(each, allowed) for each in split)), None)
        for number in _members(ways[0][0] & allowed):
            if (found := self.any(rest, self._beside(number, allowed))) is not None:
                return (number, *found)
        return None

    def best(
        self, courses: Sequence[Ways], cost: Callable[[tuple[int, ...]], Any], count: int
    ) -> list[tuple[int, ...]]:
        """A beam search. It is exact while all partial weeks fit the beam."""
        width = max(MAX_SCORED // (sum(_size(ways) for ways in courses) or 1), count)
        left = sorted(courses, key=_size, reverse=True)
        beam = [_Partial((), -1)]
        while left:
            ways, grown = left.pop(), []
            for way in ways:
                partials = beam
                for place, component in enumerate(way, 1):
                    longer = self._extended(partials, component, [[way[place:]], *left])
                    partials = nsmallest(width, longer, key=lambda each: cost(each.taken))
                grown += partials
            beam = nsmallest(width, grown, key=lambda each: cost(each.taken))
        return [each.taken for each in beam[:count]]

    def _extended(
        self, beam: list[_Partial], component: int, rest: list[Ways]
    ) -> Iterator[_Partial]:
        for taken, before in beam:
            for number in _members(component & before):
                allowed = self._beside(number, before)
                if all(any(all(map(allowed.__and__, way)) for way in ways) for ways in rest):
                    yield _Partial((*taken, number), allowed)

    def _beside(self, number: int, allowed: int) -> int:
        for time in self._candidates[number]:
            if time not in self._ruled_out:
                self._ruled_out[time] = 0
                for other, meeting in self._meeting_at.items():
                    if clash(time, other) >= self._avoid:
                        self._ruled_out[time] |= meeting
            allowed &= ~self._ruled_out[time]
        return allowed


def _room(ways: Ways, allowed: int) -> int:
    return sum(min((each & allowed).bit_count() for each in way) for way in ways)


def _size(ways: Ways) -> int:
    return sum(each.bit_count() for way in ways for each in way)


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
