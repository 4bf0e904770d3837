"""Generated counts of searches and their clicks, for related searches and rescue."""

import numpy as np

from recommender.models import domain_of
from recommender.search.items import find_ids
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record

# Queries that mean much the same, and the words of the items that they lead to.
INTENTS = {
    "communities": {
        "python, coding, learn to code, programming, software": "python code javascript django",
        "machine learning, ai, data science, neural networks": "learning data statistics python",
        "hiking, trekking, rambling, walking": "hik walk trail mountain",
        "wine, vino, wine tasting, sommelier": "wine cheese",
        "photography, dslr, camera club": "photo camera",
    },
    "courses": {
        "programming, coding, learn to code, software": "programming software algorithms",
        "machine learning, ai, neural networks, data science": "learning intelligence statistics",
        "calculus, integrals, derivatives, maths": "calculus differential algebra",
    },
}
ITEMS_PER_WORD = 2


def add_searches(record: Record, random: np.random.Generator) -> None:
    for catalogue, intents in INTENTS.items():
        domain = domain_of(catalogue)
        keys, rows = dict(domain.listed().values_list("pk", "key")), []
        for queries, words in intents.items():
            found = (find_ids(domain, word, ITEMS_PER_WORD, {}) for word in words.split())
            items = list(dict.fromkeys(keys[pk] for ids in found for pk in ids))
            rows += [
                (query, item, 1 + int(random.poisson(60 / rank)))
                for query in queries.split(", ")
                for rank, item in enumerate(items, start=1)
                if rank == 1 or random.random() < 0.7
            ]
        import_rows(catalogue, "clicks", ("query", "item", "clicks"), rows)
