"""The few hundred courses that are worth the solver's time."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from courses.planning.checking import Draft, Facts, facts
from courses.planning.completion import merits
from courses.planning.completion.liking import Liking
from courses.planning.programs.outline import Outline, Part, Unit
from courses.planning.programs.pools import Shelf, traits_of

# A requirement with no more courses than this as good as names them.
_FEW = 12
_OF_A_SUBJECT = 2


class Candidates(NamedTuple):
    # With every course that their prerequisites lead to, in the order of their codes.
    facts: dict[int, Facts]
    # The requirements that more courses could meet.
    cut: set[Part]


class Shortlists:
    """Each requirement's courses, the most promising first."""

    def __init__(
        self,
        draft: Draft,
        outlines: Sequence[Outline],
        wanted: Collection[int],
        liking: Liking | None,
    ) -> None:
        self.usual = merits.usual_credits()
        self.own = {*wanted, *(each.course for each in draft.held)}
        self.own.update(each.course for each in draft.placements)
        self._facts = dict(draft.facts)
        leaves = [leaf for outline in outlines for leaf in outline.leaves]
        self.merits = merits.load(self.usual, None if leaves else self._with_chains(self.own))
        self.traits = traits_of(self.merits)
        shelf = Shelf(self.traits)
        self.members: dict[Part, list[int]] = {}
        # What the student or a program asks for by name.
        self.named = set(self.own)
        # Those of them that leave little choice.
        self.core = set(self.own)
        for leaf in leaves:
            its = self.members[leaf] = shelf.within(leaf.pool)
            keys = {key for source in leaf.pool.sources() for key in source.keys}
            listed = [pk for pk in its if keys & self.traits[pk].keys] if keys else []
            if not leaf.total:
                self.named.update(its if len(its) <= _FEW else listed)
            if leaf.slot or (leaf.need == 1 and len(its) <= _FEW and not listed):
                self.core.update(its)
        upper = (self.merits[pk] for pk in self.named if (self.merits[pk].year or 0) > 1)
        # The subjects that the student goes on in.
        self.fields = {merit.subject for merit in upper}
        self._adjust(liking(list(self.merits)) if liking else {})
        self._rank()

    def _adjust(self, liked: Mapping[int, float]) -> None:
        """For this student."""
        for pk, merit in self.merits.items():
            year, cost = merit.year or 0, merit.cost + 10 * (1 - liked.get(pk, 0.5))
            if pk not in self.named:
                if merit.subject in self.fields:
                    # Another introduction to one's own field is a step back.
                    cost += 15 * (year == 1)
                else:
                    # Another field's advanced courses assume more than their entries say.
                    cost += 1 + 4 * max(year - 2, 0)
                cost += 20 * bool(merits.year_named(self.traits[pk].title))
            self.merits[pk] = merit._replace(cost=cost)

    def _rank(self) -> None:
        meets = Counter(pk for leaf, its in self.members.items() if not leaf.total for pk in its)
        order = {}
        for place, (pk, merit) in enumerate(self.merits.items()):
            chain = merit.has_rule and merit.subject not in self.fields
            order[pk] = (merit.cost + 10 * chain - 6 * min(meets[pk], 3), place)
        for its in self.members.values():
            its.sort(key=order.__getitem__)

    def candidates(self, width: int | None) -> Candidates:
        """Each list is cut in proportion to `width`, or not at all."""
        chosen, cut = set(self.own), set()
        for leaf, its in self.members.items():
            courses = ceil(leaf.need / (self.usual if leaf.unit == Unit.CREDITS else 1))
            most = len(its) if width is None else width * (_FEW + min(5 * courses, 50))
            if len(its) > most:
                cut.add(leaf)
                fresh = (pk for pk in its if pk not in self.own)
                narrow = leaf.pool.boundless and width == 1
                chosen.update(islice(self._varied(fresh, most) if narrow else fresh, most))
                if leaf.total:
                    chosen.update(self._small(its))
            else:
                chosen.update(its)
        every = self._with_chains(chosen)
        ordered = [pk for pk in self.merits if pk in every]
        return Candidates({pk: self._facts[pk] for pk in ordered}, cut)

    def _varied(self, ranked: Iterable[int], most: int) -> Iterator[int]:
        """Few of any one subject, and no more than half at any one level."""
        seen: Counter[str | int | None] = Counter()
        for pk in ranked:
            subject, year = self.merits[pk][:2]
            if not subject or (seen[subject] < _OF_A_SUBJECT and seen[year] < most / 2):
                seen.update((subject, year))
                yield pk

    def _small(self, ranked: Iterable[int]) -> Iterator[int]:
        """Some of each size under the usual one, to fill terms that must be full to the limit."""
        seen: Counter[float] = Counter()
        for pk in ranked:
            size = self.traits[pk].least_credits or self.usual
            if size < self.usual and not self.merits[pk].has_rule and seen[size] < _FEW:
                seen[size] += 1
                yield pk

    def _with_chains(self, ids: Collection[int]) -> set[int]:
        found: set[int] = set()
        while fresh := set(ids) - found:
            if unread := fresh - self._facts.keys():
                self._facts |= facts.load(unread)
            found |= fresh
            ids = [pk for each in fresh for pk in self._facts[each].requires.values()]
        return found
