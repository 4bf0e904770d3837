"""Links between communities, and answer keys from reviewers who are named as generated."""

from collections import defaultdict

import numpy as np

from communities.models import CATALOGUE, Community
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record

SEEDS, LINKS_EACH, NEARBY = 10, 3, 12
# The share of links that leave their category.
ASTRAY = 0.1


def add_answer_keys(record: Record, random: np.random.Generator) -> None:
    """Both are drawn from the larger communities of a category, so they agree only in part."""
    listed = Community.objects.listed().exclude(categories=None).order_by("-size", "key")
    category = dict(listed.values_list("key", "categories__key"))
    within, keys = defaultdict(list), list(category)
    for key in keys:
        within[category[key]].append(key)

    def alike(key: str, count: int) -> list[str]:
        near = [other for other in within[category[key]][:NEARBY] if other != key]
        return random.choice(near, min(count, len(near)), replace=False).tolist()

    links = [(key, other) for key in keys for other in alike(key, LINKS_EACH)]
    links += [(key, str(random.choice(keys))) for key in keys if random.random() < ASTRAY]
    import_rows(CATALOGUE, "links", ("source", "target"), links)
    answers = [
        (seed, item, f"generated-{reviewer}")
        for seed, *_others in list(within.values())[:SEEDS]
        for reviewer in range(1, random.integers(3, 8))
        for item in alike(seed, int(random.integers(2, 6)))
    ]
    import_rows(CATALOGUE, "answers", ("seed", "item", "reviewer"), answers)
