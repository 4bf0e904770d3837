"""Which course counts toward which requirement, so that as little as possible is missing."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf

from courses.planning.programs.encoding import (
    Claims,
    Encoded,
    claims_of,
    encode,
    limits_of,
    rivals_of,
)
from courses.planning.programs.linear import Model
from courses.planning.programs.outline import Outline, Part, Unit
from courses.planning.programs.pieces import Piece

SECONDS = 2
# Sums of fractional credits are not exact.
SLACK = 1e-6
# The costs are in missing courses.
CREDITS_A_COURSE = 4
_ONLY_PLANNED = 0.01
_REQUIREMENT_MET = 0.1
_PROGRAM_MET = {"major": 3000, "general": 2000, "minor": 1000}


@lru_cache(maxsize=256)
def assign(outlines: tuple[Outline, ...], pieces: tuple[Piece, ...]) -> tuple[Claims, bool]:
    """Each leaf's pieces, and whether no better assignment exists. Cached: do not change it."""
    claims = claims_of(outlines, pieces)
    settled: Claims = {leaf: [] for leaf in claims}
    while _settle(outlines, pieces, claims, settled):
        pass
    proven = True
    if any(claims.values()):
        proven = _solve(outlines, pieces, claims, settled)
    return {leaf: _enough(leaf, pieces, its) for leaf, its in settled.items()}, proven


def _settle(
    outlines: Sequence[Outline], pieces: Sequence[Piece], claims: Claims, settled: Claims
) -> bool:
    """Makes the assignments that cannot be wrong, and says whether that changed anything."""
    before = sum(map(len, claims.values()))
    either = {leaf: claims[leaf] + settled[leaf] for leaf in claims}
    limited = {at for limit in limits_of(outlines, pieces, either) for at in limit.weights}
    sittings = Counter(piece.course for piece in pieces)
    for outline in outlines:
        for at, leaves in rivals_of(outline, claims):
            if at in limited and not leaves[0].total:
                continue
            course = pieces[at].course
            repeated = course is not None and sittings[course] > 1
            named = [leaf for leaf in leaves if leaf.required_by_name]
            winner = named[0] if named and not repeated else leaves[0] if len(leaves) == 1 else None
            if winner and not (repeated and winner.unit == Unit.COURSES):
                settled[winner].append(at)
                for leaf in leaves:
                    claims[leaf].remove(at)
    for leaf, wanted in claims.items():
        if wanted and _amount(leaf, pieces, settled[leaf]) >= leaf.need - SLACK:
            # It is met, and could only gain from a done course in place of a planned one.
            lacks = _amount(leaf, pieces, settled[leaf], done=True) < leaf.need - SLACK
            claims[leaf] = [at for at in wanted if lacks and pieces[at].done_for(leaf)]
    return sum(map(len, claims.values())) < before


def _solve(
    outlines: Sequence[Outline], pieces: Sequence[Piece], claims: Claims, settled: Claims
) -> bool:
    model = Model()
    encoded = encode(model, outlines, pieces, claims=claims, settled=settled)
    for outline in outlines:
        model.costs[encoded.met[outline.root]] = -_PROGRAM_MET[outline.definition.kind]
        for part in outline.root.parts:
            model.costs[encoded.met[part]] = -_REQUIREMENT_MET
        _charge(model, outline.root, model.variable(least=1), pieces, settled, encoded)
    values, proven = model.solve(SECONDS)
    for leaf, counts in encoded.counts.items():
        settled[leaf] += [at for at, counted in counts.items() if values and values[counted] > 0.5]
    _place_the_rest(outlines, pieces, claims, settled)
    return proven


def _charge(
    model: Model,
    part: Part,
    pursued: int,
    pieces: Sequence[Piece],
    settled: Claims,
    encoded: Encoded,
) -> None:
    """What is missing costs, but in a choice only for the options that are pursued."""
    if part.is_choice:
        options = {option: model.variable() for option in part.options}
        model.require(dict.fromkeys(options.values(), 1.0) | {pursued: -part.need}, 0, 0)
        for option, chosen in options.items():
            _charge(model, option, chosen, pieces, settled, encoded)
    elif part.unit == Unit.PARTS:
        for option in part.options:
            _charge(model, option, pursued, pieces, settled, encoded)
    elif part.unit != Unit.HAND:
        size = CREDITS_A_COURSE if part.unit == Unit.CREDITS else 1
        for done, cost in ((False, 1), (True, _ONLY_PLANNED)):
            lack = part.need - _amount(part, pieces, settled[part], done)
            if lack > SLACK:
                terms = {
                    counts: pieces[at].worth(part)
                    for at, counts in encoded.counts[part].items()
                    if not done or pieces[at].done_for(part)
                }
                missing = model.variable(cost / size, most=inf, whole=False)
                model.require(terms | {missing: 1, pursued: -lack}, least=0)


def _place_the_rest(
    outlines: Sequence[Outline], pieces: Sequence[Piece], claims: Claims, settled: Claims
) -> None:
    """A start on a longer track shows too, though the solver pursued a shorter one."""
    limited = {at for limit in limits_of(outlines, pieces, claims) for at in limit.weights}
    for outline in outlines:
        used = {(leaf.scope, at) for leaf in outline.leaves for at in settled[leaf]}
        for leaf in outline.leaves:
            for at in claims[leaf]:
                free = (leaf.scope, at) not in used and at not in limited
                if free and at in _enough(leaf, pieces, [*settled[leaf], at]):
                    settled[leaf].append(at)
                    used.add((leaf.scope, at))


def _amount(leaf: Part, pieces: Sequence[Piece], some: list[int], done: bool = False) -> float:
    return sum(pieces[at].worth(leaf) for at in some if not done or pieces[at].done_for(leaf))


def _enough(leaf: Part, pieces: Sequence[Piece], some: list[int]) -> list[int]:
    """Those that it takes to meet the leaf, done ones first. A total shows all that there is."""
    kept: list[int] = []
    amount = 0.0
    for at in sorted(some, key=lambda at: (not pieces[at].done_for(leaf), at)):
        if amount >= leaf.need - SLACK and not leaf.total:
            break
        course = pieces[at].course
        if leaf.unit == Unit.CREDITS or not course or all(pieces[k].course != course for k in kept):
            kept.append(at)
            amount += pieces[at].worth(leaf)
    return kept
