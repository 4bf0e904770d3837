"""Seeded data with the shape of a real site's."""

from typing import NamedTuple

import numpy as np
from scipy import sparse


class Size(NamedTuple):
    people: int
    items: int
    joins: int


SIZES = {
    "medium": Size(200_000, 20_000, 2_000_000),
    "large": Size(1_000_000, 100_000, 10_000_000),
}
ITEMS_PER_TOPIC = 200
JOINS_IN_OWN_TOPIC = 0.7
DEGREE_SIGMA = 1.0
ZIPF_EXPONENT = 0.9


def memberships(size: str | Size, seed: int = 0) -> sparse.csr_array:
    """People by items, with exactly the stated number of distinct joins.

    Degrees are log-normal and sizes follow Zipf's law. Each person has a topic, and makes most of
    their joins in it. An item's index says nothing of its size or topic.
    """
    people, items, joins = SIZES[size] if isinstance(size, str) else size
    if joins > people * items // 2:
        raise ValueError("At most half of all pairs can be joins.")
    rng = np.random.default_rng(seed)
    appetite = rng.lognormal(sigma=DEGREE_SIGMA, size=people)
    # Items lie along [0, 1], topic after topic, each as wide as it is popular.
    popularity = rng.permutation(np.arange(1, items + 1) ** -ZIPF_EXPONENT)
    edges = np.append(0, popularity.cumsum() / popularity.sum())
    topic_edges = np.append(edges[:-1:ITEMS_PER_TOPIC], 1)
    topics = np.searchsorted(topic_edges, rng.random(people), side="right") - 1
    columns = rng.permutation(items)

    pairs = np.empty(0, np.int64)
    while (missing := joins - len(pairs)) > 0:
        draws = missing + joins // 4 + 1  # to spare, since some will repeat
        who = np.repeat(np.arange(people), rng.multinomial(draws, appetite / appetite.sum()))
        at_home = rng.random(draws) < JOINS_IN_OWN_TOPIC
        low = np.where(at_home, topic_edges[topics[who]], 0)
        high = np.where(at_home, topic_edges[topics[who] + 1], 1)
        what = np.searchsorted(edges[1:-1], rng.uniform(low, high), side="right")
        pairs = np.sort(np.append(pairs, who * items + columns[what]))
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    pairs = np.delete(pairs, rng.choice(len(pairs), len(pairs) - joins, replace=False))
    coordinates = tuple(side.astype(np.int32) for side in np.divmod(pairs, items))
    return sparse.csr_array((np.ones(joins, np.float32), coordinates), shape=(people, items))


def ratings(size: str | Size, seed: int = 0) -> sparse.csr_array:
    """Whole stars from 1 to 5 on `memberships`: two offsets, ten fading factors, and noise."""
    matrix, rng = memberships(size, seed), np.random.default_rng(seed + 1)
    (people, items), (who, what) = matrix.shape, matrix.tocoo().coords
    stars = rng.normal(3.6, 0.4, people)[who] + rng.normal(0, 0.45, items)[what]
    for strength in 0.3 * 0.8 ** np.arange(10):
        stars += rng.normal(0, 1, people)[who] * rng.normal(0, strength, items)[what]
    matrix.data[:] = np.rint(rng.normal(stars, 0.75)).clip(1, 5)
    return matrix


def transcripts(students: int = 1000, courses: int = 600, each: int = 20) -> list[dict[str, str]]:
    """Grades that follow ability, a gift for the subject, the course and its teacher, and luck.

    Luck is skewed, as a bad term costs more than a good one gains.
    """
    rng, subjects = np.random.default_rng(0), 15
    subject, teacher = (
        rng.integers(subjects, size=courses),
        rng.integers(courses // 4, size=courses),
    )
    ease = rng.normal(0, 0.2, courses) + rng.normal(0, 0.2, courses // 4)[teacher]
    demand, rows = 1 / np.arange(10, courses + 10), []
    for student in range(students):
        taken = rng.choice(courses, each, replace=False, p=demand / demand.sum())
        skill = rng.normal(3.4, 0.4) + rng.normal(0, 0.2, subjects)[subject[taken]]
        points = (3 * (skill + ease[taken] - rng.gumbel(0, 0.35, each))).round().clip(0, 12) / 3
        rows += [
            {
                "user": f"s{student}",
                "item": f"{chr(ord('A') + subject[course]) * 3} {100 + course}",
                "instructor": f"Teacher {teacher[course]}",
                "grade_points": f"{earned:.2f}",
            }
            for course, earned in zip(taken, points, strict=True)
        ]
    return rows
