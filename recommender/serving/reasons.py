"""Why an item is in a list, in plain words. A fallback never poses as shared membership."""

from collections.abc import Sequence

from django.utils.translation import gettext as _


def similar_words(words: Sequence[str]) -> str:
    quoted = ", ".join(f"“{word}”" for word in words)
    return _("Similar wording: %(words)s") % {"words": quoted}


def same_category(name: str) -> str:
    return _("Same category: %(name)s") % {"name": name}


def popular() -> str:
    return _("Popular on this site")


def pinned() -> str:
    return _("Picked by the owners")
