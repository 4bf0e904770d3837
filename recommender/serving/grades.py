"""The grade that a person may get, from their own grades as of now."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import QuerySet, Subquery
from django.utils.translation import gettext as _

from recommender.algorithms.models import Model
from recommender.builds.grades import GRADED, GRADES, Graded
from recommender.builds.personal import DEFAULT_METHOD, model_of
from recommender.builds.published import opened, servable
from recommender.builds.signals import Origin, Signals
from recommender.builds.store import Published
from recommender.errors import Refused
from recommender.models import Domain
from recommender.serving.prediction import Predictions, folded_in
from recommender.sql import Among, compiled


def graded_catalogue(key: str | None) -> str:
    """That one if it has grades, or without a key the first that has."""
    found = key or next(iter(GRADED), "")
    if found not in GRADED:
        known = ", ".join(GRADED) or _("none")
        raise Refused(_("Only these catalogues have grades: %(known)s.") % {"known": known})
    return found


def predict(
    domain: Domain,
    part: Published,
    people: Sequence[int],
    items: Sequence[int],
    model: Model | None = None,
    given: Signals | None = None,
) -> Predictions:
    """As for ratings. `given` has these people's grades, if they have been read already."""
    model = model or model_of(part, DEFAULT_METHOD)
    assert model is not None
    low, high = part.details["scale"]

    def history(batch: list[int]) -> Signals:
        own = own_grades(domain, batch)[1] if given is None else given
        return own._replace(amount=own.amount.clip(low, high))

    return folded_in(part, model, people, items, history, part.arrays["backed"][0])


def own_grades(domain: Domain, people: list[int]) -> tuple[Published | None, Signals]:
    """In one query: the part that serves, unless it or they have no grades, and their grades."""
    rows = _own(GRADED[domain.key], ids=people, catalogue=domain.key)
    folder = rows[0][3] if rows else None
    part = opened(domain.key, GRADES, folder) if folder else None
    table = np.array([row[:3] for row in rows], np.float64).reshape(-1, 3)
    person, item = table[:, :2].T.astype(np.int64)
    given = Signals(
        person, item, table[:, 2], np.zeros(len(rows)), np.full(len(rows), Origin.RATING)
    )
    return part if part and part.details["signals"] else None, given.ratings()


@compiled
def _own(graded: Graded, *, ids: list[int], catalogue: str) -> QuerySet[Any, Any]:
    own, newest = graded.own, servable(catalogue, GRADES.name, GRADES.format).values("folder")[:1]
    rows = own.rows().filter(**{f"{own.person}__in": Among(ids)})
    return rows.values_list(own.person, own.item, own.value, Subquery(newest))
