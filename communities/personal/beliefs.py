"""What the site believes about a member. It names only communities that they may still see."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from communities.domain import DOMAIN
from communities.models import Community
from recommender.builds import signals
from recommender.builds.personal import PERSONAL, model_of
from recommender.builds.published import serving
from recommender.builds.signals import Origin
from recommender.models import Viewer
from recommender.serving import prediction, taste
from recommender.serving.histories import History, histories
from recommender.sql import Among

WORDS = 16
KINDS = {
    Origin.JOIN: "join",
    Origin.RATING: "rating",
    Origin.IMPORTED_RATING: "rating",
    Origin.POSTS: "posts",
    Origin.VISITS: "visits",
    Origin.FEEDBACK: "imported",
}


class Influence(NamedTuple):
    """A community of their history that shapes their lists, or would if it were not ignored."""

    community: Community
    weight: float
    signals: list[str]
    ignored: bool

    @property
    def why(self) -> str:
        wording = {
            "join": _("You joined"),
            "rating": _("You rated it well"),
            "posts": _("You post there"),
            "visits": _("You spend time there"),
            "imported": _("From your imported history"),
        }
        return " · ".join(wording[kind] for kind in self.signals)


class Prediction(NamedTuple):
    value: float
    low: float
    high: float


def history_of(person_id: int) -> History:
    return next(histories(DOMAIN, [person_id], DOMAIN.scale))


def inferred_words(person_id: int) -> list[str]:
    """The heaviest words of their communities that they have not edited."""
    part = serving(DOMAIN.key, PERSONAL)
    model: Any = part and model_of(part, "content")
    if not (part and model):
        return []
    history = history_of(person_id)
    # The build may still hold the words of a community that has gone private since.
    listed = Community.objects.listed().filter(pk__in=Among(history.liked.item.tolist()))
    liked = history.liked.where(np.isin(history.liked.item, [*listed.values_list("pk", flat=True)]))
    profile = model.profile(history.as_row(part.arrays["items"], liked), WORDS + len(history.words))
    words = [word.lower() for word, weight in profile if weight > 0]
    editable = [word for word in words if word.isalnum() and len(word) <= taste.MAX_WORD]
    return [word for word in editable if word not in history.words][:WORDS]


def influences(person_id: int) -> list[Influence]:
    """The strongest first. A private or archived community is in no model, so it is not one."""
    every = signals.of_people(DOMAIN, [person_id])
    origins = defaultdict(set)
    for pk, origin in zip(every.item.tolist(), every.origin.tolist(), strict=True):
        origins[pk].add(origin)
    liked = every.liked(DOMAIN.scale)
    weights = dict(zip(liked.item.tolist(), liked.amount.tolist(), strict=True))
    ignored = set(taste.taste_of(DOMAIN, person_id).ignored)
    found = [
        Influence(
            community,
            round(weights.get(community.pk, 0), 2),
            list(dict.fromkeys(KINDS[one] for one in KINDS if one in origins[community.pk])),
            community.pk in ignored,
        )
        for community in Community.objects.listed().filter(pk__in=Among(list(weights)))
    ]
    return sorted(found, key=lambda influence: (-influence.weight, influence.community.slug))


def dismissed(person_id: int) -> QuerySet[Community]:
    visible = Community.objects.visible_to(Viewer(person_id)).order_by("title", "pk")
    return visible.filter(pk__in=taste.dismissals(DOMAIN, person_id).values("item"))


def predicted_stars(person_id: int, key: str) -> Prediction | None:
    """None unless both they and the community have ratings to go by, and they have not rated it."""
    (pk,) = prediction.item_ids(DOMAIN, [key])
    if not (pk and prediction.rating_part(DOMAIN)):
        return None
    rated: Sequence[int] = signals.of_people(DOMAIN, [person_id], "").item.tolist()
    if not rated or pk in rated:
        return None
    *stars, informed = (column[0] for column in prediction.predict(DOMAIN, [person_id], [pk]))
    return Prediction(*(round(float(value), 1) for value in stars)) if informed else None
