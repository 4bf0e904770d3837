"""The names of countries."""

import unicodedata
from collections.abc import Mapping
from functools import cache

from django.utils.translation import get_language, to_locale

from recommender.importing.tables.countries import country_codes


def country_name(code: str) -> str:
    return _names(get_language()).get(code, code)


def country_choices() -> list[tuple[str, str]]:
    names = ((code, country_name(code)) for code in country_codes())
    return sorted(names, key=lambda choice: unicodedata.normalize("NFKD", choice[1]))


@cache
def _names(in_language: str) -> Mapping[str, str]:
    from babel import Locale

    return dict(Locale.parse(to_locale(in_language)).territories)
