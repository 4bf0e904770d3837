"""Deciding between arms by votes, in a way that stays valid however often one looks."""

from collections.abc import Collection, Sequence
from math import exp, lgamma, log
from typing import NamedTuple

PRIOR = 50
# For one pair, so that a false winner comes once in 20 experiments at most.
ODDS = 20
# The largest exponent that a float takes.
_MOST = 700.0


def e_value(wins: int, losses: int) -> float:
    """2^(w+l) B(50+w, 50+l) / B(50, 50): the odds against a fair coin."""
    evidence = _log_beta(PRIOR + wins, PRIOR + losses) - _log_beta(PRIOR, PRIOR)
    return exp(min((wins + losses) * log(2) + evidence, _MOST))


def threshold(arms: int) -> int:
    return ODDS * arms * (arms - 1) // 2


def votes_needed(share: float, arms: int = 2, most: int = 10**7) -> int | None:
    """About how many votes reach a verdict if one arm gets this share. None past `most`."""
    votes = 10
    while votes <= most:
        wins = round(share * votes)
        if e_value(wins, votes - wins) >= threshold(arms):
            return votes
        votes += 1 + votes // 50
    return None


def order(wins: Sequence[Sequence[int]], decided: Collection[tuple[int, int]]) -> list[int]:
    """Best first: by verdicts won less lost, then by pairs led, then by the margin in votes."""
    arms = range(len(wins))

    def merit(arm: int) -> tuple[int, int, int]:
        margins = [wins[arm][other] - wins[other][arm] for other in arms]
        verdicts = sum(((arm, other) in decided) - ((other, arm) in decided) for other in arms)
        return verdicts, sum((margin > 0) - (margin < 0) for margin in margins), sum(margins)

    return sorted(arms, key=merit, reverse=True)


class ChiSquared(NamedTuple):
    statistic: float
    freedom: int
    p_value: float


def chi_squared(clicks: Sequence[int], shown: Sequence[int]) -> ChiSquared | None:
    """Whether clicks fall in proportion to showings. None if any count expected is under 5."""
    from scipy.special import chdtrc

    cells = [(count, times) for count, times in zip(clicks, shown, strict=True) if times]
    rate = sum(count for count, _ in cells) / (sum(shown) or 1)
    if len(cells) < 2 or min(times for _, times in cells) * rate < 5:
        return None
    statistic = sum((count - times * rate) ** 2 / (times * rate) for count, times in cells)
    return ChiSquared(statistic, len(cells) - 1, float(chdtrc(len(cells) - 1, statistic)))


def _log_beta(a: int, b: int) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
