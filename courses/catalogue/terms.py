"""The names of terms, and their order. No calendar is assumed."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

MAX_TERM = 60
# The month that stands for each season, which orders a year's terms.
SEASONS = {"winter": 1, "spring": 3, "summer": 6, "fall": 9}
_SPELLINGS = {
    "winter": "winter win wi wn w",
    "spring": "spring spr sp",
    "summer": "summer sum su",
    "fall": "fall autumn aut fal fa au f",
}
_SEASON_OF = {word: season for season, words in _SPELLINGS.items() for word in words.split()}
_SEASON = rf"(?P<season>{'|'.join(_SEASON_OF)})(?: (?:semester|quarter|term|session))?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_FORMS = [
    re.compile(rf"{_SEASON} ?{_YEAR}"),
    re.compile(rf"{_YEAR} ?{_SEASON}"),
    re.compile(rf"{_SEASON} ?(?P<year>\d\d)"),
]
_YEARS = rf"{_YEAR} (?:19|20)?(?P<next>\d\d)"
# With an academic year, which starts in the fall: “2023-24 Winter” is in 2024.
_ACADEMIC = [re.compile(rf"{_SEASON} {_YEARS}"), re.compile(rf"{_YEARS} {_SEASON}")]


class TermName(NamedTuple):
    """Any text names a term. One without a year, such as `120158`, has rank 0."""

    name: str
    # The year times 100, plus the season's month.
    rank: int = 0
    # Empty if it is none of SEASONS.
    season: str = ""

    def __str__(self) -> str:
        return self.name


def parse(text: str) -> TermName:
    words = " ".join(re.findall(r"[^\W_]+", text.lower()))
    for form in _FORMS:
        if found := form.fullmatch(words):
            year = int(found["year"])
            return named(_SEASON_OF[found["season"]], year if year > 99 else _in_full(year))
    for form in _ACADEMIC:
        if (found := form.fullmatch(words)) and int(found["next"]) == (
            int(found["year"]) + 1
        ) % 100:
            season = _SEASON_OF[found["season"]]
            return named(season, int(found["year"]) + (season != "fall"))
    # Such as “Summer II 2020” or “S22004”: its own term, placed as well as its name allows.
    dated = re.search(rf"(?:^| |[a-z]\d?){_YEAR}(?!\d)", words)
    season = next((each for each in SEASONS if each in words.replace("autumn", "fall").split()), "")
    rank = int(dated["year"]) * 100 + SEASONS.get(season, 5) if dated else 0
    return TermName(" ".join(text.split()), rank, season)


def named(season: str, year: int) -> TermName:
    return TermName(f"{season.title()} {year}", year * 100 + SEASONS[season], season)


def name_of(rank: int) -> str:
    """The season that a rank stands for, or else its month."""
    year, month = divmod(rank, 100)
    seasons = [season for season, its_month in SEASONS.items() if its_month == month]
    return named(seasons[0], year).name if seasons else f"{year}-{month:02}"


def rank_on(day: date) -> int:
    """Terms up to this rank have begun by that day, as far as their names tell."""
    return day.year * 100 + day.month


def being_chosen(ranks: Sequence[int], today: date) -> int:
    """The place among these of the first term that is not well under way, or else of the newest."""
    coming = [rank for rank in ranks if rank >= rank_on(today)]
    return ranks.index(min(coming) if coming else max(ranks))


def _in_full(year: int) -> int:
    return year + (1900 if year > 69 else 2000)
