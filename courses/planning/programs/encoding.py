"""Programs as linear constraints, for the audit and for the solver that completes a plan.

To complete a plan, make a piece of each candidate course, give each a 0/1 variable in `held`, and
require `met[outline.root]` to be 1. To learn what cannot be met, reward `met` of its parts instead.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from courses.planning.programs.linear import Model
from courses.planning.programs.outline import Outline, Part, Unit
from courses.planning.programs.pieces import Piece
from courses.planning.programs.pools import Shelf

# For each leaf, pieces by their places in the list of pieces.
Claims = dict[Part, list[int]]


class Limit(NamedTuple):
    """The pieces that count on both sides may weigh `most` together."""

    ours: list[Part]
    theirs: list[Part]
    # Of each piece that both sides claim.
    weights: dict[int, float]
    most: float


class Encoded(NamedTuple):
    # For each part, a variable that can be 1 only if it is met. What is to be checked by hand is
    # taken to be met.
    met: dict[Part, int]
    # For each leaf and claimed piece, the variable that is 1 if the piece counts there.
    counts: dict[Part, dict[int, int]]


def claims_of(outlines: Sequence[Outline], pieces: Sequence[Piece]) -> Claims:
    """The pieces that could count toward each leaf."""
    shelf = Shelf({at: piece.traits for at, piece in enumerate(pieces)})
    return {
        leaf: [at for at in shelf.within(leaf.pool) if pieces[at].may_count(leaf)]
        for outline in outlines
        for leaf in outline.leaves
    }


def rivals_of(outline: Outline, claims: Claims) -> Iterator[tuple[int, list[Part]]]:
    """Each claimed piece, with leaves of which it can count toward only one."""
    rivals = defaultdict(list)
    for leaf in outline.leaves:
        for at in claims[leaf]:
            rivals[leaf.scope, at].append(leaf)
    return ((at, leaves) for (_scope, at), leaves in rivals.items())


def limits_of(
    outlines: Sequence[Outline], pieces: Sequence[Piece], claims: Claims
) -> Iterator[Limit]:
    """The limits on sharing between programs that these claims could break."""
    for outline in outlines:
        rules = outline.definition
        if rules.max_shared_courses is None and rules.max_shared_credits is None:
            continue
        others = [
            o for o in outlines if o is not outline and o.definition.kind in rules.shared_with
        ]
        ours = [leaf for leaf in outline.leaves if not leaf.total]
        theirs = [leaf for other in others for leaf in other.leaves if not leaf.total]
        wanted = [{at for leaf in side for at in claims[leaf]} for side in (ours, theirs)]
        both = sorted(wanted[0] & wanted[1])
        for most, weights in (
            (rules.max_shared_courses, dict.fromkeys(both, 1.0)),
            (rules.max_shared_credits, {at: pieces[at].credits for at in both}),
        ):
            if most is not None and sum(weights.values()) > most:
                yield Limit(ours, theirs, weights, most)


def encode(
    model: Model,
    outlines: Sequence[Outline],
    pieces: Sequence[Piece],
    held: Mapping[int, int] | None = None,
    claims: Claims | None = None,
    settled: Claims | None = None,
) -> Encoded:
    """`held` gives the variable of each piece, by its place, that is not held for certain.

    `claims` are the assignments to decide on, by default all. Those in `settled` are made already.
    """
    held, settled = held or {}, settled or {}
    claims = claims_of(outlines, pieces) if claims is None else claims
    limits = list(limits_of(outlines, pieces, claims))
    limited = {at for limit in limits for at in limit.weights}
    found = Encoded({}, {leaf: {} for leaf in claims})
    for outline in outlines:
        for at, leaves in rivals_of(outline, claims):
            leaf = leaves[0]
            repeats = leaf.unit == Unit.COURSES and pieces[at].traits.repeatable
            if (
                at in held
                and len(leaves) == 1
                and not repeats
                and (leaf.total or at not in limited)
            ):
                # Nothing speaks against counting it, so it counts whenever it is held.
                found.counts[leaf][at] = held[at]
                continue
            for leaf in leaves:
                found.counts[leaf][at] = model.variable()
            once = {found.counts[leaf][at]: 1.0 for leaf in leaves}
            if at in held:
                model.require(once | {held[at]: -1}, most=0)
            elif len(once) > 1:
                model.require(once, most=1)
        _meet(model, outline.root, pieces, settled, found)
    for limit in limits:
        _limit(model, limit, found.counts)
    return found


def _meet(
    model: Model, part: Part, pieces: Sequence[Piece], settled: Claims, found: Encoded
) -> None:
    met = found.met[part] = model.variable()
    for each in part.parts:
        _meet(model, each, pieces, settled, found)
    if part.is_choice:
        model.require({found.met[each]: 1.0 for each in part.options} | {met: -part.need}, least=0)
    elif part.unit == Unit.PARTS:
        for each in part.options:
            model.require({found.met[each]: 1, met: -1}, least=0)
    elif part.unit != Unit.HAND:
        lack = part.need - sum(pieces[at].worth(part) for at in settled.get(part, ()))
        terms: dict[int, float] = defaultdict(float)
        sittings = defaultdict(list)
        for at, counts in found.counts[part].items():
            terms[counts] += pieces[at].worth(part)
            sittings[pieces[at].course or -at - 1].append(counts)
        if lack > 0:
            model.require({**terms, met: -lack}, least=0)
        # “Two of these” means two different courses.
        for same in sittings.values() if part.unit == Unit.COURSES else ():
            if len(same) > 1:
                model.require(dict.fromkeys(same, 1), most=1)


def _limit(model: Model, limit: Limit, counts: dict[Part, dict[int, int]]) -> None:
    shared = {}
    for at, weight in limit.weights.items():
        both = model.variable()
        shared[both] = weight
        sides = model.variable(), model.variable()
        model.require({sides[0]: 1, sides[1]: 1, both: -1}, most=1)
        for side, leaves in zip(sides, (limit.ours, limit.theirs), strict=True):
            for leaf in leaves:
                if at in counts[leaf]:
                    model.require({counts[leaf][at]: 1, side: -1}, most=0)
    model.require(shared, most=limit.most)
