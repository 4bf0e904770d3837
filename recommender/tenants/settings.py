"""What a catalogue's ratings and kinds of feedback mean."""

import math
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Max, Min
from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import Catalogue, Rating, Viewer
from recommender.models.domain import require_manager
from recommender.models.feedback import DISMISS, MAX_KIND

MAX_TITLE = 100
MAX_KINDS = 50
MAX_WEIGHT = 1000


@transaction.atomic
def configure(actor: Viewer, key: str, **changes: Any) -> Catalogue:
    """Sets any of `title`, `kinds` and `scale`. Lists follow at once, and models when rebuilt."""
    require_manager(actor, key)
    catalogue = Catalogue.objects.lock(key)
    catalogue.title = read_title(changes.get("title", catalogue.title))
    catalogue.kinds = read_kinds(changes.get("kinds", catalogue.kinds))
    if scale := changes.get("scale", catalogue.scale):
        _require_fit(catalogue, *scale)
    catalogue.scale_low, catalogue.scale_high = scale or (None, None)
    catalogue.save(update_fields=["title", "kinds", "scale_low", "scale_high"])
    Catalogue.objects.filter(key=key).mark_changed()
    return catalogue


def read_title(title: str) -> str:
    title = " ".join(title.split())
    if len(title) > MAX_TITLE or not title.isprintable():
        raise Refused(_("A title is up to %d characters of text.") % MAX_TITLE)
    return title


def read_kinds(kinds: Mapping[str, float]) -> dict[str, float]:
    """Kinds are compared in lower case, as feedback's are."""
    if len(kinds) > MAX_KINDS:
        raise Refused(_("A catalogue can weigh up to %d kinds of feedback.") % MAX_KINDS)
    weights: dict[str, float] = {}
    for typed, weight in kinds.items():
        kind = typed.strip().lower()
        if not (0 < len(kind) <= MAX_KIND and kind.isprintable()):
            raise Refused(_("A kind’s name is 1 to %d characters of text.") % MAX_KIND)
        if kind in (DISMISS, "rating"):
            raise Refused(_("“%s” has a fixed meaning, and takes no weight.") % kind)
        if kind in weights:
            raise Refused(_("“%s” is listed twice.") % kind)
        if not abs(weight) <= MAX_WEIGHT:
            raise Refused(_("A weight is a number from −%(n)d to %(n)d.") % {"n": MAX_WEIGHT})
        weights[kind] = weight
    return weights


def _require_fit(catalogue: Catalogue, low: float, high: float) -> None:
    if not (math.isfinite(high - low) and low < high):
        raise Refused(_("The lowest rating must be below the highest."))
    given = Rating.objects.filter(item__catalogue=catalogue)
    least, most = given.aggregate(Min("value"), Max("value")).values()
    if least is not None and (least < low or most > high):
        raise Refused(
            _("The catalogue holds ratings from %(least)g to %(most)g. The scale must cover them.")
            % {"least": least, "most": most}
        )
