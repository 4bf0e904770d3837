"""The names of languages."""

from collections.abc import Mapping
from functools import cache

from django.utils.translation import get_language, to_locale


def language_name(code: str) -> str:
    return _names(get_language()).get(code, code)


def language_choices() -> list[tuple[str, str]]:
    """Those with a two-letter code, by name. An import may also use the rarer three-letter ones."""
    names = _names(get_language())
    return sorted(((code, names[code]) for code in names if len(code) == 2), key=lambda c: c[1])


@cache
def _names(in_language: str) -> Mapping[str, str]:
    from babel import Locale

    return dict(Locale.parse(to_locale(in_language)).languages)
