"""A built model's scores for one run, to be bound as a parameter."""

from collections.abc import Callable

import numpy as np

from recommender.algorithms import MODELS, lookup
from recommender.builds.personal import model_of
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.errors import Refused
from recommender.flexrecs.relations import Ask
from recommender.models import SITE_REALM, Domain
from recommender.serving import plans, scorers
from recommender.serving.histories import histories

MOST = 500
# Given ids, the positions of those that a list's filters may let through.
Narrow = Callable[[np.ndarray], np.ndarray]


def offered(domain: Domain) -> list[str]:
    """As at the endpoints, the site's own catalogues keep back what could give ratings away."""
    return [name for name in MODELS if name != "factors" or domain.realm != SITE_REALM]


def of_model(domain: Domain, name: str, ask: Ask, narrow: Narrow | None) -> list[tuple[int, float]]:
    """The best items. There are none until the model is built."""
    if ask.held_out:
        ids, values = ask.held_out.scores(name) if ask.held_out.scores else _NOTHING
    else:
        ids, values = _of_item(domain, name, ask) if ask.item else _of_person(domain, name, ask)
    if narrow:
        kept = narrow(ids)
        ids, values = ids[kept], values[kept]
    best = (-values).argsort(kind="stable")[:MOST]
    digits = 2 if domain.min_raters > 1 and name != "content" else 6
    return list(zip(ids[best].tolist(), values[best].astype(float).round(digits), strict=True))


_NOTHING = np.zeros(0, np.int64), np.zeros(0)


def _of_item(domain: Domain, name: str, ask: Ask) -> tuple[np.ndarray, np.ndarray]:
    part = serving(domain.key, RELATED) if name == "content" else None
    words = domain.listed().filter(pk=ask.item).values_list("title", "text").first()
    return scorers.similar_text(part, *words)[:2] if part and words else _NOTHING


def _of_person(domain: Domain, name: str, ask: Ask) -> tuple[np.ndarray, np.ndarray]:
    try:
        part = plans.part_for(domain, name)
    except Refused:
        return _NOTHING
    if not part or not (model := model_of(part, name)):
        return _NOTHING
    (history,) = histories(domain, [ask.person], part.details["scale"])
    given = history.ratings if model.scale else history.liked
    items = part.arrays["items"]
    values = model.score(history.as_row(items, given))[0]
    kept = np.isfinite(values) & (values > (-np.inf if model.scale else 0))
    had = lookup.positions(items, np.fromiter(history.excluded, np.int64))
    kept[had[had >= 0]] = False
    return items[kept], values[kept]
