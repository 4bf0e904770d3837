"""ISO 639 codes from codes, locale tags, and names in English or in the language itself."""

import re
import unicodedata
from functools import cache

from .parsing import is_placeholder

LOCALE_TAG = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))*")


def language(cell: str) -> str | None:
    if is_placeholder(cell):
        return None
    text = _fold(cell)
    name = text.partition("(")[0].strip()  # English (United States)
    tag = LOCALE_TAG.fullmatch(text)
    code = (tag and _codes().get(tag[1])) or _english_names().get(name) or _own_names().get(name)
    if not code:
        raise ValueError("is not a known language. Write its code or its name, like en or English")
    return code


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    return {_fold(name): tag.partition("_")[0] for tag, name in Locale("en").languages.items()}


@cache
def _codes() -> dict[str, str]:
    from babel.core import get_global

    known = {code: code for code in _english_names().values()}
    aliases = {old: new.partition("_")[0] for old, new in get_global("language_aliases").items()}
    return {old: new for old, new in aliases.items() if new in known} | known


@cache
def _own_names() -> dict[str, str]:
    """Slow, as it loads a locale for each language, and so the last resort."""
    from babel import Locale, localedata

    codes = sorted(
        set(localedata.locale_identifiers()) & _codes().keys(), key=lambda c: (len(c), c)
    )
    names = ((Locale(code).languages.get(code), code) for code in reversed(codes))
    return {_fold(name): code for name, code in names if name}
