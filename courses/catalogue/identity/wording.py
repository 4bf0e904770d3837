"""Credits, attributes and seasons, out of the words that registrars use for them."""

import re

from courses.catalogue import terms

MAX_CREDITS = 1000
MAX_ATTRIBUTE = 200
# “3,5” is three and a half, as a spreadsheet in much of the world saves it. “3,4” is a choice.
_AMOUNT = re.compile(r"(?<![\d,])\d+,(?:5|25|75)0?(?![\d,])|\d*\.\d+|\d+")
# Such as the lecture and laboratory hours in “4 (3-2)”.
_ASIDE = re.compile(r"(?<=.)\([^()]*\)")


def credits_in(text: str) -> tuple[float, float] | tuple[None, None]:
    """The least and the most."""
    found = [float(each.replace(",", ".")) for each in _AMOUNT.findall(_ASIDE.sub("", text))]
    amounts = [amount for amount in found if amount <= MAX_CREDITS]
    return (min(amounts), max(amounts)) if amounts else (None, None)


def attributes_in(text: str) -> set[str]:
    """A list with semicolons, bars or lines may have commas inside its names."""
    listed = re.sub(r"\bcourse\.\s*$|\.\s*$", "", text)
    parts = re.split(r"[;|\n]" if re.search(r"[;|\n]", listed) else ",", listed)
    names = (" ".join(part.split()).removeprefix("and ")[:MAX_ATTRIBUTE] for part in parts)
    return set(filter(None, names))


def without_label(offered: str) -> str:
    return re.sub(r"^[\w ]*offered: *", "", offered, flags=re.IGNORECASE)


def seasons_in(text: str) -> list[str]:
    """In the year's order, without those after “not” or “except”."""
    clauses = (
        re.split(r"\b(?:not|except|never)\b", part) for part in re.split("[.;]", text.lower())
    )
    words = [word for clause in clauses for word in re.findall(r"[a-z]{2,}", clause[0])]
    named = {terms.parse(f"{word.removesuffix('s')} 2000").season for word in words}
    return [season for season in terms.SEASONS if season in named]
