"""Divides a code's terms into runs, in each of which it meant one course."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from courses.catalogue.codes import Code
from courses.catalogue.identity.evidence import Evidence, Said
from courses.catalogue.identity.likeness import overlap, own_words, stems, titles_agree
from courses.catalogue.models import Decision

# A shorter description can be rewritten in other words altogether.
ENOUGH_WORDS = 10
# Up to these shares of words in common, a number with a new title is reused, or may have been.
UNRELATED, DOUBTFUL = 1 / 6, 0.4


@dataclass(frozen=True, eq=False)
class Run:
    """What a Listing should be."""

    code: Code
    since: int
    until: int | None
    editions: list[Said]

    def holds(self, rank: int) -> bool:
        return self.since <= rank and (self.until is None or rank < self.until)

    @property
    def described(self) -> list[Said]:
        return [said for said in self.editions if said.description]


class Change(NamedTuple):
    """Two successive entries for a code that have little in common."""

    old: Said
    new: Said
    # The rank of the first term with the new meaning.
    since: int
    certain: bool


def runs_of(key: str, evidence: Evidence) -> list[Run]:
    starts = {change.since for change in changes_of(key, evidence) if change.certain}
    starts |= {each.rank for each in evidence.decided(Decision.Kind.SPLIT) if each.key == key}
    bounds = [0, *sorted(starts)]
    runs = [
        Run(evidence.codes[key], since, until, [])
        for since, until in zip(bounds, [*bounds[1:], None], strict=True)
    ]
    for said in evidence.editions[key]:
        run_at(runs, said.when).editions.append(said)
    return runs


def run_at(runs: list[Run], rank: int) -> Run:
    return next(run for run in runs if run.holds(rank))


def changes_of(key: str, evidence: Evidence) -> list[Change]:
    """Those that staff have not ruled on."""
    changes = list(_changes(key, evidence))
    for decision in evidence.decisions if changes else ():
        if decision.key == key == decision.other_key:
            first, last = sorted((decision.rank, decision.other_rank))
            if decision.kind == Decision.Kind.SPLIT:
                changes = [each for each in changes if not each.old.rank < first <= each.new.rank]
            elif decision.kind == Decision.Kind.MERGE:
                between = [c for c in changes if first < c.new.rank and c.old.rank < last]
                # With another course in between, the runs stay, and `grouping` joins them.
                if sum(each.certain for each in between) < 2:
                    changes = [each for each in changes if each not in between]
    return changes


def content(said: Said, evidence: Evidence) -> frozenset[str]:
    """The words of its description, or of the one that it refers to in that term."""
    if see := evidence.reader.see(said):
        found = [e for e in evidence.editions[see] if e.rank == said.rank and e.description]
        return own_words(found[-1].description) if found else frozenset()
    return own_words(said.description)


def _changes(key: str, evidence: Evidence) -> Iterator[Change]:
    editions = evidence.editions[key]
    by_term = {said.rank: said for said in editions if said.term and said.description}
    for old, new in pairwise(by_term.values()):
        if not (old.title and new.title) or old.title == new.title:
            continue
        before, after = content(old, evidence), content(new, evidence)
        shared = overlap(before | stems(old.title), after | stems(new.title))
        akin = titles_agree(old.title, new.title)
        if shared > (UNRELATED if akin else DOUBTFUL):
            continue
        were, are = evidence.reader.partners(old), evidence.reader.partners(new)
        if akin or were.keys() & are.keys():
            certain = False
        elif min(len(before), len(after)) >= ENOUGH_WORDS:
            certain = shared <= UNRELATED
        else:
            # Left whole, a number that passed to another cross-listing would join the two.
            certain = not shared and bool(were and are)
        yield Change(old, new, _first_term(old, new, editions), certain)


def _first_term(old: Said, new: Said, editions: list[Said]) -> int:
    """The titles in the grade files between two catalogues tell when the number changed hands."""
    since = new.rank
    for said in reversed(editions):
        if said.term and said.title and old.rank < said.rank < new.rank:
            if titles_agree(said.title, old.title) or not titles_agree(said.title, new.title):
                break
            since = said.rank
    return since
