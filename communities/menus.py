"""The <option>s of the menus above a grid."""

from collections.abc import Mapping
from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from commons.content.languages import language_name
from commons.content.menus import options
from communities.domain import DOMAIN
from recommender.serving.filters import categories_in_use, languages_in_use
from recommender.serving.measures import WORDING
from recommender.serving.query import LINK_MEASURES


def for_filters(chosen: Mapping[str, str]) -> dict[str, SafeString]:
    """A menu is empty when no community could be told apart by it."""
    categories, codes = tuple(categories_in_use(DOMAIN)), tuple(languages_in_use(DOMAIN))
    category, language = chosen.get("category", ""), chosen.get("language", "")
    return _filters(categories, codes, category, language, get_language())


@lru_cache(maxsize=256)
def _filters(
    categories: tuple[str, ...], codes: tuple[str, ...], category: str, code: str, language: str
) -> dict[str, SafeString]:
    menus = {}
    if categories:
        choices = [("", _("Any category")), *((name, name) for name in categories)]
        menus["category"] = options(choices, category)
    if codes:
        names = sorted(((code, language_name(code)) for code in codes), key=lambda pair: pair[1])
        menus["language"] = options([("", _("Any language")), *names], code)
    return menus


def for_measure(chosen: str, linked: bool) -> SafeString:
    return _measures(chosen, linked, get_language())


@lru_cache(maxsize=64)
def _measures(chosen: str, linked: bool, language: str) -> SafeString:
    offered = (key for key in WORDING if linked or key == chosen or key not in LINK_MEASURES)
    return options(((key, f"{WORDING[key].name} ({key})") for key in offered), chosen)
