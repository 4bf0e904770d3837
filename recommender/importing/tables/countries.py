"""ISO 3166 codes from codes of two or three letters, and from English names."""

import re
import unicodedata
from functools import cache

# Unicode lists these among its territories.
NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
OTHER_NAMES = {
    "Czech Republic": "CZ",
    "Great Britain": "GB",
    "Hong Kong": "HK",
    "Ivory Coast": "CI",
    "Korea, Republic of": "KR",
    "Macao": "MO",
    "Myanmar": "MM",
    "Palestine": "PS",
    "Russian Federation": "RU",
    "The Netherlands": "NL",
    "Turkey": "TR",
    "United States of America": "US",
}


@cache
def country_codes() -> frozenset[str]:
    from babel import Locale

    codes = map(str, Locale("en").territories)
    return frozenset(code for code in codes if len(code) == 2) - NOT_COUNTRIES


def country_code(text: str) -> str | None:
    return _spellings().get(_fold(text))


def _fold(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold().replace("&", "and")))


@cache
def _spellings() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    aliases = get_global("territory_aliases").items()
    spellings = {old: new[0] for old, new in aliases if len(new) == 1 and old.isalpha()}
    spellings |= {name: code for code, name in Locale("en").territories.items()}
    spellings |= OTHER_NAMES | {code: code for code in country_codes()}
    return {_fold(text): code for text, code in spellings.items() if code in country_codes()}
