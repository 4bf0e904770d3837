"""Why an item is in a list, in plain words. A fallback never poses as personal."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from recommender.builds.signals import Origin
from recommender.models import SITE_REALM, Domain

_CHOSEN = gettext_noop("Because you chose %(title)s")
_HELD: dict[int, str] = {
    Origin.VISITS: gettext_noop("Because you spend time on %(title)s"),
    Origin.RATING: gettext_noop("Because of how you rated %(title)s"),
    Origin.IMPORTED_RATING: gettext_noop("Because of how you rated %(title)s"),
}
_MODEL = {
    "content": gettext_noop("Matches your interest in “%(word)s”"),
    "people": gettext_noop("Chosen by people with tastes like yours"),
    "group": gettext_noop("Popular with people of your %(attribute)s"),
    "popular": gettext_noop("Popular on this site"),
    "trending": gettext_noop("Popular lately"),
    "none": gettext_noop("Something else to try"),
}


def similar_words(words: Sequence[str]) -> str:
    return _("Similar wording: %(words)s") % {"words": _quoted(words)}


def same_category(name: str) -> str:
    return _("Same category: %(name)s") % {"name": name}


def popular() -> str:
    return _("Popular on this site")


def linked(leads_there: bool, leads_here: bool, shared: int = 0) -> str:
    """The items in between go unnamed, since they may no longer be listed."""
    if leads_there:
        return _("Linked both ways") if leads_here else _("Linked from here")
    if leads_here:
        return _("Links here")
    if shared:
        return ngettext("%d link in common", "%d links in common", shared) % shared
    return _("Linked by way of others")


def pinned(domain: Domain) -> str:
    return _("Picked by the owners") if domain.realm == SITE_REALM else _("Our pick")


def had(*, liked: bool) -> str:
    return _("You have chosen this already") if liked else _("You have turned this down before")


def interest(category: str) -> str:
    return _("Popular in %(name)s, one of your interests") % {"name": category}


def new_in(category: str) -> str:
    return _("New in %(name)s") % {"name": category}


def new_and_worded(words: Sequence[str]) -> str:
    return _("New, and like one of yours in its wording: %(words)s") % {"words": _quoted(words)}


def held(domain: Domain, origin: int, title: str | None) -> str:
    """For an item of the person's history, which goes unnamed if it is no longer listed."""
    if title is None:
        return _("Like something in your history")
    words = domain.join_reason if origin == Origin.JOIN else _HELD.get(origin, _CHOSEN)
    return _(words) % {"title": title}


def model(kind: str, label: str) -> str:
    """For each kind of `Because` but an item."""
    attribute = label.partition(":")[0].replace("_", " ")
    return _(_MODEL[kind]) % {"word": label, "attribute": attribute}


def circle(name: str, count: int) -> str:
    if name == "country":
        return model("group", name)
    if name == "friends":
        return (
            ngettext("Chosen by %d of your friends", "Chosen by %d of your friends", count) % count
        )
    return _("Chosen by friends of your friends")


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)
