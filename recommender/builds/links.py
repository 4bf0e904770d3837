"""The `links` part: the links that count, and a vector for each item that has any."""

from typing import Any

import numpy as np

from recommender.builds.link_signals import any_links, links_among
from recommender.builds.parts import Outcome, Recipe, still_holds
from recommender.builds.published import serving
from recommender.builds.store import Published
from recommender.builds.training import listed_ids
from recommender.models import Domain, domain_of

# Tuning is repeated once the number of links has changed by this share.
RETUNE_AFTER = 0.25


def links_part(catalogue: str, build: int | None = None) -> Published | None:
    part = serving(catalogue, LINKS, build)
    return part if part and part.details["links"] else None


def ends(part: Published, way: str, item: int) -> np.ndarray:
    """The positions at the far end of the links `out` of the item at this position, or `in`."""
    start, stop = part.arrays[f"{way}_starts"][item : item + 2]
    return part.arrays[way][start:stop]


def _fit(domain: Domain, so_far: Published) -> Outcome:
    from scipy.sparse.csgraph import connected_components

    from recommender.algorithms.models.svd import SVD

    ids = listed_ids(domain)
    links = links_among(domain, ids)
    if not links.nnz:
        return Outcome({}, {"links": 0, "items": 0})
    linked = np.flatnonzero(links.sum(axis=0) + links.sum(axis=1))
    links = links[linked][:, linked].sorted_indices()
    inward, details = links.T.tocsr(), _tuning(domain, links)
    arrays = {
        "items": ids[linked],
        "vectors": SVD(**details["tuning"]["settings"]).vectors_of(links),
        "component": connected_components(links, directed=False)[1],
        "out_starts": links.indptr,
        "out": links.indices,
        "stated": links.data,
        "in_starts": inward.indptr,
        "in": inward.indices,
    }
    return Outcome(arrays, {"links": links.nnz, "items": len(linked), **details})


def _tuning(domain: Domain, links: Any) -> dict[str, Any]:
    from recommender.algorithms.link_tuning import tune_links

    earlier = links_part(domain.key)
    tuned_on = earlier.details["tuned_on"] if earlier else 0
    if earlier and abs(links.nnz - tuned_on) <= RETUNE_AFTER * tuned_on:
        return {"tuning": earlier.details["tuning"], "tuned_on": tuned_on}
    return {"tuning": tune_links(links), "tuned_on": links.nnz}


def _applies(key: str) -> bool:
    return any_links(domain_of(key)) or still_holds(key, LINKS.name, "links")


LINKS = Recipe("links", 1, {"fit": _fit}, patience=2, applies=_applies)
