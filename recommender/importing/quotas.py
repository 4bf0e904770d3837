"""How much a catalogue may hold."""

from collections.abc import Mapping

from django.core.cache import caches
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from recommender.errors import Refused
from recommender.models import (
    Catalogue,
    ClickCount,
    Feedback,
    Item,
    Link,
    Person,
    Post,
    Rating,
    Tagging,
)
from recommender.models.domains import OWN_REALM

SIGNALS = (Feedback, Rating, Tagging)
SIGNALS_NAME = _("interactions, ratings and tags")
# It may hold as many of each of these as it may signals. With the way to their catalogue.
OTHERS: dict[type[Model], tuple[object, str]] = {
    Person: (_("people"), "realm"),
    Post: (_("posts"), "item__catalogue"),
    Link: (_("links"), "source__catalogue"),
    ClickCount: (_("rows of clicks"), "query__catalogue"),
}
COUNT_SECONDS = 600


class OverQuota(Refused):
    """The catalogue has no room for what would be added."""


def require_room(catalogue: Catalogue, added: Mapping[type[Model], int]) -> None:
    """Refuse to add this many rows to these tables, if that would pass a quota."""
    if (more := added.get(Item)) and (most := catalogue.max_items) is not None:
        _require(_("items"), catalogue.items.count(), more, most)
    if (most := catalogue.max_signals) is None:
        return
    if more := sum(added.get(model, 0) for model in SIGNALS):
        _require(SIGNALS_NAME, signals_in(catalogue), more, most)
    for model, (name, lookup) in OTHERS.items():
        if more := added.get(model):
            own = OWN_REALM + catalogue.key if model is Person else catalogue
            _require(name, model._default_manager.filter(**{lookup: own}).count(), more, most)


def take_room(catalogue: Catalogue, signals: int) -> None:
    """`require_room` for signals that are about to be added, while the catalogue is locked.

    Counting a million for every event would be slow, so that waits until a bound, which only
    grows, reaches the quota.
    """
    bound, most = catalogue.signal_bound, catalogue.max_signals
    own = Catalogue.objects.filter(pk=catalogue.pk)
    if most is not None and (bound is None or bound + signals > most):
        # A full catalogue goes on being sent events. Until it changes, one count refuses them all.
        state, counts = f"signals:{catalogue.pk}:{catalogue.revision}:{bound}", caches["counters"]
        if (held := counts.get(state)) is not None:
            _require(SIGNALS_NAME, held, signals, most)
        counts.set(state, bound := signals_in(catalogue), COUNT_SECONDS)
        _require(SIGNALS_NAME, bound, signals, most)
    if bound is not None:
        catalogue.signal_bound = bound + signals
        own.update(signal_bound=catalogue.signal_bound)


def signals_in(catalogue: Catalogue) -> int:
    return sum(model.objects.filter(item__catalogue=catalogue).count() for model in SIGNALS)


def _require(what: object, held: int, more: int, most: int) -> None:
    if held + more > most:
        raise OverQuota(
            _(
                "The quota is %(most)d %(what)s. The catalogue has %(held)d, and this would add "
                "%(more)d. Delete some, or ask the site’s staff for a larger quota."
            )
            % {"what": what, "held": held, "more": more, "most": most}
        )
