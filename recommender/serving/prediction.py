"""What a person would rate an item, from their ratings as of now."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from recommender.algorithms import lookup
from recommender.algorithms.models import Model
from recommender.builds import signals
from recommender.builds.parts import Recipe
from recommender.builds.personal import DEFAULT_METHOD, PREDICTORS, RATINGS, model_of
from recommender.builds.published import serving
from recommender.builds.store import Published, per_part
from recommender.errors import Refused
from recommender.models import Domain
from recommender.serving.histories import matrix_of
from recommender.sql import Among, compiled

METHODS = (DEFAULT_METHOD, *PREDICTORS[0], *PREDICTORS[1])
# Four ratings in five fall within this many deviations of their prediction.
LIKELY = 1.2816
PEOPLE_PER_BATCH = 2000


class Predictions(NamedTuple):
    """Parallel arrays. The likely range is `low` to `high`."""

    value: np.ndarray
    low: np.ndarray
    high: np.ndarray
    # False where the item has too few ratings, so that this is only the person's usual one.
    informed: np.ndarray


def rating_part(domain: Domain, recipe: Recipe = RATINGS) -> Published | None:
    """None until some ratings have been built."""
    part = serving(domain.key, recipe)
    return part if part and part.details["signals"] else None


def require_part(domain: Domain, method: str, recipe: Recipe = RATINGS) -> Published:
    if method not in METHODS:
        raise Refused(
            _("“%(name)s” does not predict ratings. Choose from: %(known)s.")
            % {"name": method, "known": ", ".join(METHODS)}
        )
    if part := rating_part(domain, recipe):
        return part
    advice = ngettext(
        "No %(part)s are built for %(key)s. Add some, and rebuild.",
        "No %(part)s are built for %(key)s. Add those of %(least)d people or more, and rebuild.",
        domain.min_raters,
    )
    raise Refused(advice % {"part": recipe.name, "key": domain.key, "least": domain.min_raters})


def predict(
    domain: Domain,
    people: Sequence[int],
    items: Sequence[int],
    method: str = DEFAULT_METHOD,
    aspect: str = "",
    model: Model | None = None,
) -> Predictions:
    """For each person's id and the item's id beside it. 0 stands for one that is not known."""
    part = require_part(domain, method)
    if aspect:  # A model that a command has fitted knows only the overall ratings.
        model = None if model else model_of(part, method, aspect)
    else:
        model = model or model_of(part, method)
    if model is None or model.scale is None:
        raise Refused(
            _("The build has no “%(name)s” model for that. Its aspects, for auto: %(known)s.")
            % {"name": method, "known": ", ".join(part.details["aspects"]) or _("none")}
        )

    def history(batch: list[int]) -> signals.Signals:
        return signals.of_people(domain, batch, aspect).ratings()

    return folded_in(part, model, people, items, history, _rated(part))


def folded_in(
    part: Published,
    model: Model,
    people: Sequence[int],
    items: Sequence[int],
    history: Callable[[list[int]], signals.Signals],
    informed: np.ndarray,
) -> Predictions:
    """`history` reads some people's ratings. `informed` has a truth value for each item."""
    assert model.scale is not None
    columns = lookup.positions(part.arrays["items"], np.array(items, np.int64))
    distinct, rows = np.unique(np.array(people, np.int64), return_inverse=True)
    value, spread = np.zeros(len(rows)), np.zeros(len(rows))
    for start in range(0, len(distinct), PEOPLE_PER_BATCH):
        batch = distinct[start : start + PEOPLE_PER_BATCH]
        given = history(batch.tolist())
        asked = (rows >= start) & (rows < start + len(batch))
        matrix = matrix_of(part.arrays["items"], given, batch)
        value[asked], spread[asked] = model.predict(matrix, rows[asked] - start, columns[asked])
    low, high = ((value + sign * LIKELY * spread).clip(*model.scale) for sign in (-1, 1))
    return Predictions(value, low, high, (columns >= 0) & informed[columns])


@per_part
def _rated(part: Published) -> np.ndarray:
    return np.bincount(part.arrays["columns"], minlength=len(part.arrays["items"])) > 0


def item_ids(domain: Domain, keys: Sequence[str]) -> list[int]:
    """0 for any that is not listed, so that a private item looks like an unknown one."""
    keys = domain.current_keys(keys)
    found = dict(_listed(domain, keys=keys))
    return [found.get(key, 0) for key in keys]


@compiled
def _listed(domain: Domain, *, keys: list[str]) -> QuerySet[Any, Any]:
    return domain.listed().filter(key__in=Among(keys, text=True)).values_list("key", "pk")
