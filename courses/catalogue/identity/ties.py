"""The pairs of runs that files call one course, and that are believed."""

from collections.abc import Iterator
from itertools import product

from courses.catalogue.identity.evidence import Evidence, Reader, Said
from courses.catalogue.identity.likeness import overlap, stems, titles_agree
from courses.catalogue.identity.runs import Run, content, run_at

Runs = dict[str, list[Run]]
Pair = tuple[Run, Run]


def ties(runs: Runs, evidence: Evidence) -> list[Pair]:
    """The surest first: where both codes have an entry in the term, then the newest."""
    reader = evidence.reader
    believed, misprints = [], set()
    for run, said, other in _claims(runs, reader):
        same_term = [each for each in other.described if each.rank == said.rank]
        if _is_stranger(other, said, reader):
            if not same_term:
                # The number has probably passed to this course since its last entry.
                continue
            if reader.partners(same_term[-1]) and reader.see(said) != other.code.key:
                misprints.add(frozenset((run, other)))
                continue
        if not _has_ended(run, other, reader):
            believed.append((not same_term, -said.rank, (run, other)))
    believed.sort(key=lambda each: each[:2])
    # A list of equivalents that was drawn from the catalogue repeats its misprints.
    listed = [pair for pair in _equivalences(runs, evidence) if frozenset(pair) not in misprints]
    return [pair for *_order, pair in believed] + listed


def _claims(runs: Runs, reader: Reader) -> Iterator[tuple[Run, Said, Run]]:
    for its_runs in runs.values():
        for run in its_runs:
            for said in run.described:
                for key in sorted(reader.partners(said)):
                    yield run, said, run_at(runs[key], said.when)


def _is_stranger(other: Run, said: Said, reader: Reader) -> bool:
    """Its entries never name this code, and all bear an unrelated title."""
    return bool(said.title and other.described) and not any(
        not each.title
        or titles_agree(each.title, said.title)
        or said.code.key in reader.partners(each)
        for each in other.described
    )


def _has_ended(run: Run, other: Run, reader: Reader) -> bool:
    """Neither's newest entry names the other."""
    return bool(other.described) and not (
        other.code.key in reader.partners(run.described[-1])
        or run.code.key in reader.partners(other.described[-1])
    )


def _equivalences(runs: Runs, evidence: Evidence) -> Iterator[Pair]:
    """An equivalence has no date. Of a reused number, it means the run that fits best."""

    def words(run: Run) -> frozenset[str]:
        return frozenset().union(*(content(e, evidence) | stems(e.title) for e in run.editions))

    def fit(pair: Pair) -> tuple[float, int, int]:
        return overlap(words(pair[0]), words(pair[1])), pair[0].since, pair[1].since

    for key, other in sorted(evidence.equivalences):
        pairs = list(product(runs[key], runs[other]))
        yield max(pairs, key=fit) if len(pairs) > 1 else pairs[0]
