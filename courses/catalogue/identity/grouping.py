"""Joins runs into courses: by staff's merges, then cross-listings, then equivalences."""

from collections.abc import Iterator
from itertools import combinations, product

from courses.catalogue.identity.evidence import Evidence, Said
from courses.catalogue.identity.likeness import overlap, own_words, stems
from courses.catalogue.identity.runs import Run, content, run_at, runs_of
from courses.catalogue.models import Decision

# One course's runs, the main one first.
Group = list[Run]
Runs = dict[str, list[Run]]
Pair = tuple[Run, Run]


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
    for one, other in [*_cross_listings(runs, evidence), *_equivalences(runs, evidence)]:
        if other not in group[one] and not any(rivals[run] & group[other] for run in group[one]):
            join(one, other)
    distinct = {id(members): members for members in group.values()}.values()
    return [_main_first(members, merges, evidence) for members in distinct]


def _decided(kind: str, runs: Runs, evidence: Evidence) -> list[Pair]:
    return [
        (run_at(runs[each.key], each.rank), run_at(runs[each.other_key], each.other_rank))
        for each in evidence.decided(kind)
    ]


def _cross_listings(runs: Runs, evidence: Evidence) -> list[Pair]:
    """Those for which both codes have an entry in the term come first, and then the newest."""
    partners = evidence.reader.partners
    found = []
    for run in (run for its_runs in runs.values() for run in its_runs):
        for said in run.described:
            for key in sorted(partners(said)):
                other = run_at(runs[key], said.when)
                ours, theirs = run.described, other.described
                ended = theirs and not (
                    key in partners(ours[-1]) or run.code.key in partners(theirs[-1])
                )
                if not ended:
                    confirmed = any(each.rank == said.rank for each in theirs)
                    found.append(((not confirmed, -said.rank), (run, other)))
    return [pair for _order, pair in sorted(found, key=lambda each: each[0])]


def _equivalences(runs: Runs, evidence: Evidence) -> Iterator[Pair]:
    """An equivalence has no date. Of a reused number, it means the run that fits best."""

    def words(run: Run) -> frozenset[str]:
        return frozenset().union(*(content(e, evidence) | stems(e.title) for e in run.editions))

    def fit(pair: Pair) -> tuple[float, int, int]:
        return overlap(words(pair[0]), words(pair[1])), pair[0].since, pair[1].since

    for key, other in sorted(evidence.equivalences):
        pairs = list(product(runs[key], runs[other]))
        yield max(pairs, key=fit) if len(pairs) > 1 else pairs[0]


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
