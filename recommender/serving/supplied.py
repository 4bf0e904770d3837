"""Putting in order a list that the caller supplies. Nothing that may be shown is left out."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from recommender.serving import reasons
from recommender.serving.histories import History
from recommender.serving.scorers import FALLBACK, Scored, unscored


def completed(
    ranked: Iterable[Scored], supplied: Sequence[int], history: History
) -> Iterator[Scored]:
    """What has a score, then the rest as they were given, and last what the person knows."""
    fresh = [pk for pk in supplied if pk not in history.excluded]
    for scored in ranked:
        yield _only(scored, np.flatnonzero(np.isin(scored.ids, fresh)))
    yield unscored(fresh, FALLBACK, reasons.model("none", ""))
    liked = set(history.liked.item.tolist())
    yield unscored([pk for pk in supplied if pk in liked], FALLBACK, reasons.had(liked=True))
    yield unscored(list(supplied), FALLBACK, reasons.had(liked=False))


def _only(scored: Scored, kept: np.ndarray) -> Scored:
    return Scored(
        scored.ids[kept], scored.scores[kept], lambda at: scored.explain(kept[at].tolist())
    )
