"""How much a catalogue may hold."""

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import Catalogue, Feedback, Rating


class OverQuota(Refused):
    """The catalogue has no room for what would be added."""


def require_room(catalogue: Catalogue, items: int = 0, signals: int = 0) -> None:
    """Refuse to add this many more, if that would pass a quota. Adding none is always allowed."""
    if items and (most := catalogue.max_items) is not None:
        _require(_("items"), catalogue.items.count(), items, most)
    if signals and (most := catalogue.max_signals) is not None:
        _require(_("interactions and ratings"), signals_in(catalogue), signals, most)


def signals_in(catalogue: Catalogue) -> int:
    return sum(
        model.objects.filter(item__catalogue=catalogue).count() for model in (Feedback, Rating)
    )


def _require(what: str, held: int, more: int, most: int) -> None:
    if held + more > most:
        raise OverQuota(
            _(
                "The quota is %(most)d %(what)s. The catalogue has %(held)d, and this would add "
                "%(more)d. Delete some, or ask the site’s staff for a larger quota."
            )
            % {"what": what, "held": held, "more": more, "most": most}
        )
