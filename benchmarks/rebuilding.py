"""Whole rebuilds: grids against `values_list` and similaripy, personal models against implicit."""

from itertools import chain

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from . import related_items
from .generate import memberships
from .sites import Site
from .timing import Figure, medians_in_turn, seconds


def run(medium: Site, large: Site) -> list[Figure]:
    grids = related_items.in_new_process(_grids, large)
    routine = related_items.in_new_process(_routine, medium)
    took, peak = related_items.in_new_process(_personal, large)
    jobs = {
        "Database to published grids, six measures, large": (grids, 0.7, 0.4),
        "A routine personal rebuild, medium": (routine, 2, 1),
    }
    return [
        *(
            Figure(job, ours, peer, ours / peer, must, aim, at_most=True)
            for job, ((ours, peer), must, aim) in jobs.items()
        ),
        Figure("A first personal build, with tuning, large", took),
        Figure("Its peak memory", peak, must=4000, unit="MB", at_most=True),
    ]


def _routine(site: Site) -> list[float]:
    """Every model that the site serves, from the database, against one fit from memory."""
    site.set_up_here()
    from implicit.cpu.als import AlternatingLeastSquares

    from recommender.builds.actions import rebuild_and_wait

    matrix = sparse.csr_matrix(memberships("medium"))

    def peer() -> None:
        with threadpool_limits(1, "blas"):  # as implicit asks, since its threads are its own
            AlternatingLeastSquares().fit(matrix, show_progress=False)

    return medians_in_turn([lambda: rebuild_and_wait("communities", ["personal"]), peer], 3, 0)


def _personal(site: Site) -> tuple[float, float]:
    site.set_up_here()
    from recommender.builds.actions import rebuild_and_wait
    from recommender.models import Part

    Part.objects.filter(name="personal").update(state=Part.State.PRUNED)  # so that it tunes
    took = seconds(lambda: rebuild_and_wait("communities", ["personal"]))
    return took, related_items.peak_megabytes()


def _grids(site: Site) -> list[float]:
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

    times = medians_in_turn([lambda: rebuild_and_wait("communities", ["related"]), peer], runs=3)

    # The site drops overlaps of one, so compare the largest items, whose best are never those.
    part, cosines = serving("communities", RELATED), found["cosines"].tocsr()
    assert part is not None
    largest = Community.objects.order_by("-size")
    for pk in largest.values_list("pk", flat=True)[:20]:
        ours = stored_row(part, part.arrays["items"].searchsorted(pk), "l2").scores[:10]
        if not np.allclose(ours, np.sort(cosines[[pk]].data)[-2:-12:-1], rtol=1e-4):
            raise RuntimeError("The build and similaripy disagree, so their times mean nothing.")
    return times
