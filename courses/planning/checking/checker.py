"""Checks a draft's courses, and courses that might be added to it."""

from collections import defaultdict
from collections.abc import Iterator

from courses.catalogue.codes import key_of
from courses.catalogue.prerequisites import State, evaluate
from courses.catalogue.terms import TermName
from courses.planning.checking.drafts import Draft, Placement
from courses.planning.checking.facts import Facts, required_codes
from courses.planning.checking.findings import Finding, Kind
from courses.planning.checking.offering import Offered, offered

# Credits such as 0.1 do not add up exactly.
_SLACK = 1e-6
_OFFERING = {Offered.NO: Kind.NOT_OFFERED, Offered.UNKNOWN: Kind.OFFERING_UNKNOWN}


def check(draft: Draft) -> list[Finding]:
    """In the order of the terms."""
    return Checker(draft).findings()


class Checker:
    """Reads a draft once, so that each question about it is cheap."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.held = {each.course: each.credits for each in draft.held}
        self.terms = {term.rank: term for term in draft.terms}
        self.placed: dict[int, list[Placement]] = {rank: [] for rank in self.terms}
        self.sittings: dict[int, list[Placement]] = defaultdict(list)
        for placement in sorted(draft.placements, key=lambda each: each.term):
            self.placed[placement.term].append(placement)
            self.sittings[placement.course].append(placement)
        self.load = {rank: sum(each.credits for each in them) for rank, them in self.placed.items()}

        # By term, the keys of the courses before it and in it.
        self.before: dict[int, frozenset[str]] = {}
        self.alongside: dict[int, frozenset[str]] = {}
        so_far = frozenset(key for pk in self.held for key in draft.facts[pk].keys)
        for rank, placed in self.placed.items():
            now = frozenset(key for each in placed for key in draft.facts[each.course].keys)
            self.before[rank], self.alongside[rank] = so_far, now
            so_far |= now

        # Only one of two entries may say that they exclude each other.
        present = [draft.facts[pk] for pk in (*self.held, *self.sittings)]
        self._with_key = {key: facts for facts in present for key in facts.keys}
        self._excluding = {key: facts for facts in present for key in facts.exclusions}

    def findings(self) -> list[Finding]:
        found: list[Finding] = []
        earlier: dict[int, list[Placement]] = defaultdict(list)
        for rank, placed in self.placed.items():
            for each in placed:
                facts = self.draft.facts[each.course]
                found += self._about(facts, self.terms[rank], each.credits, earlier[each.course])
                earlier[each.course].append(each)
            found += self._overload(rank, 0)
        return found

    def adding(self, facts: Facts, term: TermName) -> list[Finding]:
        """What would be found about one more course, in one of the draft's terms."""
        found = self._about(facts, term, facts.credits, self.sittings.get(facts.id, []))
        return [*found, *self._overload(term.rank, facts.credits)]

    def _about(
        self, facts: Facts, term: TermName, credits: float, others: list[Placement]
    ) -> Iterator[Finding]:
        if unmet := self._prerequisites(facts, term.rank):
            yield unmet
        if repeat := self._repeat(facts, term.rank, credits, others):
            yield Finding(repeat[0], term.rank, facts.id, repeat[1])
        rivals = [
            *map(self._with_key.get, facts.exclusions),
            *map(self._excluding.get, facts.keys),
        ]
        if codes := sorted({each.code for each in rivals if each and each.id != facts.id}):
            yield Finding(Kind.EXCLUSION, term.rank, facts.id, ", ".join(codes))
        if not facts.allows(credits):
            ends = dict.fromkeys(f"{end:g}" for end in (facts.least_credits, facts.most_credits))
            yield Finding(Kind.CREDITS, term.rank, facts.id, "–".join(ends))
        if kind := _OFFERING.get(offered(facts, term)):
            yield Finding(kind, term.rank, facts.id, term.name)

    def _prerequisites(self, facts: Facts, rank: int) -> Finding | None:
        if facts.rule is None or facts.id in self.draft.waived:
            return None
        before, settled = self.before[rank], self.draft.settled.get(facts.id, ())
        state, missing, conditions = evaluate(facts.rule, before, self.alongside[rank], settled)
        if state is State.MET:
            return None
        codes = {key_of(code): code for code in required_codes(missing)}
        kind = Kind.CONDITION
        if state is State.UNMET:
            same_term = evaluate(missing, (), codes, conditions).state is State.MET
            kind = Kind.COREQUISITE if same_term else Kind.PREREQUISITE
        lacking = tuple(code for key, code in codes.items() if key not in facts.requires)
        return Finding(kind, rank, facts.id, "", missing, conditions, lacking)

    def _repeat(
        self, facts: Facts, rank: int, credits: float, others: list[Placement]
    ) -> tuple[Kind, str] | None:
        if not facts.repeatable and facts.id in self.held and facts.id not in self.draft.retakes:
            return Kind.TAKEN, facts.code
        if twice := [each for each in others if not facts.repeatable or each.term == rank]:
            return Kind.TWICE, self.terms[twice[0].term].name
        if facts.repeat_limit is not None and (others or facts.id in self.held):
            total = credits + self.held.get(facts.id, 0) + sum(each.credits for each in others)
            if total > facts.repeat_limit + _SLACK:
                return Kind.REPEAT_LIMIT, f"{facts.repeat_limit:g}"
        return None

    def _overload(self, rank: int, more: float) -> list[Finding]:
        over = self.load[rank] + more > self.draft.max_credits + _SLACK
        return [Finding(Kind.LOAD, rank, None, f"{self.draft.max_credits:g}")] if over else []
