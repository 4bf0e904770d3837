"""Each seed's answer key: all that its reviewers named, and how far they agree."""

from collections import Counter, defaultdict
from typing import NamedTuple

from recommender.algorithms.evaluation.answers import consensus
from recommender.models import Answer, Domain, Seed
from recommender.models.people import suspended_people
from recommender.sql import Among


class Key(NamedTuple):
    reviewers: int
    # By an item's id: how many of them named it.
    votes: Counter[int]

    @property
    def consensus(self) -> float | None:
        """From 0, if no two share an answer, to 1. None with only one reviewer."""
        return consensus(self.votes.values(), self.reviewers)


def answer_keys(domain: Domain, seeds: list[int] | None = None) -> dict[int, Key]:
    """By the seed's id, for these seeds or for all. One without answers is left out."""
    listed = domain.listed().values("pk")
    wanted = Seed.objects.filter(item__in=listed).values("pk")
    if seeds is not None:
        wanted = wanted.filter(pk__in=Among(seeds))
    answers = Answer.objects.filter(seed__in=wanted, item__in=listed)
    rows = answers.exclude(person__in=suspended_people())
    reviewers, votes = defaultdict(set), defaultdict[int, Counter[int]](Counter)
    for seed, item, *reviewer in rows.values_list("seed", "item", "person", "reviewer"):
        if item != seed:
            reviewers[seed].add(tuple(reviewer))
            votes[seed][item] += 1
    return {seed: Key(len(reviewers[seed]), votes[seed]) for seed in votes}
