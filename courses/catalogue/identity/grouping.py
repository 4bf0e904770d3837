"""Joins runs into courses: by staff's merges, then cross-listings, then equivalences."""

from itertools import combinations

from courses.catalogue.identity.evidence import Evidence, Said
from courses.catalogue.identity.likeness import own_words
from courses.catalogue.identity.runs import Run, run_at, runs_of
from courses.catalogue.identity.ties import Pair, Runs, ties
from courses.catalogue.models import Decision

# One course's runs, the main one first.
Group = list[Run]


def groups_of(evidence: Evidence) -> list[Group]:
    runs = {key: runs_of(key, evidence) for key in sorted(evidence.codes)}
    group = {run: {run} for its_runs in runs.values() for run in its_runs}
    merges = _decided(Decision.Kind.MERGE, runs, evidence)
    # No chain of cross-listings may rejoin what staff parted, or two meanings of one number.
    rivals: dict[Run, set[Run]] = {run: set() for run in group}
    reused = [pair for its_runs in runs.values() for pair in combinations(its_runs, 2)]
    for one, other in reused + _decided(Decision.Kind.APART, runs, evidence):
        rivals[one].add(other)
        rivals[other].add(one)

    def join(one: Run, other: Run) -> None:
        joined = group[one] | group[other]
        group.update(dict.fromkeys(joined, joined))

    for pair in merges:
        join(*pair)
    for one, other in ties(runs, evidence):
        if other not in group[one] and not any(rivals[run] & group[other] for run in group[one]):
            join(one, other)
    distinct = {id(members): members for members in group.values()}.values()
    return [_main_first(members, merges, evidence) for members in distinct]


def _decided(kind: str, runs: Runs, evidence: Evidence) -> list[Pair]:
    return [
        (run_at(runs[each.key], each.rank), run_at(runs[each.other_key], each.other_rank))
        for each in evidence.decided(kind)
    ]


def _main_first(members: set[Run], merges: list[Pair], evidence: Evidence) -> Group:
    if len(members) == 1:
        return list(members)
    see = evidence.reader.see
    newest: dict[Run, Said] = {run: run.described[-1] for run in members if run.described}
    seen = [see(said) for said in newest.values()]
    chosen = [survivor for _duplicate, survivor in merges if survivor in members][-1:]

    def claim(run: Run) -> tuple[int, ...]:
        said = newest.get(run)
        refers = bool(said and see(said))
        return (
            run.until is None,
            run in chosen,
            not refers,
            said.rank if said and not refers and own_words(said.description) else 0,
            seen.count(run.code.key),
            max((each.rank for each in run.editions), default=0),
            run.since,
        )

    return sorted(sorted(members, key=lambda run: run.code.key), key=claim, reverse=True)
