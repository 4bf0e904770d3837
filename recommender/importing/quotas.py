"""How much a catalogue may hold."""

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import Catalogue, Feedback, Person, Post, Rating, Tagging

SIGNALS = (Feedback, Rating, Tagging)


class OverQuota(Refused):
    """The catalogue has no room for what would be added."""


def require_room(catalogue: Catalogue, items: int = 0, signals: int = 0) -> None:
    """Refuse to add this many more, if that would pass a quota. Adding none is always allowed."""
    if items and (most := catalogue.max_items) is not None:
        _require(_("items"), catalogue.items.count(), items, most)
    if signals and (most := catalogue.max_signals) is not None:
        _require(_("interactions, ratings and tags"), signals_in(catalogue), signals, most)


def take_room(catalogue: Catalogue, signals: int) -> None:
    """`require_room` for signals that are about to be added, while the catalogue is locked.

    Counting a million for every event would be slow, so that waits until a bound, which only
    grows, reaches the quota.
    """
    bound, most = catalogue.signal_bound, catalogue.max_signals
    own = Catalogue.objects.filter(pk=catalogue.pk)
    if most is not None and (bound is None or bound + signals > most):
        bound = signals_in(catalogue)
        _require(_("interactions, ratings and tags"), bound, signals, most)
    if bound is not None:
        catalogue.signal_bound = bound + signals
        own.update(signal_bound=catalogue.signal_bound)


def require_room_for_people(catalogue: Catalogue, realm: str, added: int) -> None:
    """After adding some. Those who come with feedback are bounded by it, and others likewise."""
    if (most := catalogue.max_signals) is not None:
        _require(_("people"), Person.objects.filter(realm=realm).count() - added, added, most)


def require_room_for_posts(catalogue: Catalogue, more: int) -> None:
    """It may hold as many as it may signals."""
    if more and (most := catalogue.max_signals) is not None:
        _require(_("posts"), Post.objects.filter(item__catalogue=catalogue).count(), more, most)


def signals_in(catalogue: Catalogue) -> int:
    return sum(model.objects.filter(item__catalogue=catalogue).count() for model in SIGNALS)


def _require(what: str, held: int, more: int, most: int) -> None:
    if held + more > most:
        raise OverQuota(
            _(
                "The quota is %(most)d %(what)s. The catalogue has %(held)d, and this would add "
                "%(more)d. Delete some, or ask the site’s staff for a larger quota."
            )
            % {"what": what, "held": held, "more": more, "most": most}
        )
