"""From the database to published grids, against `values_list` and one similaripy cosine."""

from itertools import chain

import numpy as np
from scipy import sparse

from . import related_items
from .sites import Site
from .timing import Figure, medians_in_turn


def run(site: Site) -> list[Figure]:
    ours, peer = related_items.in_new_process(_measure, site)
    job = "Database to published grids, six measures, large"
    return [Figure(job, ours, peer, ours / peer, 0.7, 0.4, at_most=True)]


def _measure(site: Site) -> list[float]:
    site.set_up_here()
    from communities.models import Community, Membership
    from recommender.builds.actions import rebuild_and_wait
    from recommender.builds.published import serving
    from recommender.builds.related import RELATED, stored_row

    found = {}

    def peer() -> None:
        rows = Membership.objects.values_list("person", "community")
        people, items = np.fromiter(chain.from_iterable(rows), np.int32).reshape(-1, 2).T
        matrix = sparse.csr_array((np.ones(len(people), np.float32), (people, items)))
        found["cosines"] = related_items.peer(matrix)

    times = medians_in_turn([lambda: rebuild_and_wait("communities"), peer], runs=3)

    # The site drops overlaps of one, so compare the largest items, whose best are never those.
    part, cosines = serving("communities", RELATED), found["cosines"].tocsr()
    assert part is not None
    largest = Community.objects.order_by("-size")
    for pk in largest.values_list("pk", flat=True)[:20]:
        ours = stored_row(part, part.arrays["items"].searchsorted(pk), "l2").scores[:10]
        if not np.allclose(ours, np.sort(cosines[[pk]].data)[-2:-12:-1], rtol=1e-4):
            raise RuntimeError("The build and similaripy disagree, so their times mean nothing.")
    return times
