"""Whether a course runs in a term.

Silence is no evidence: grades are published for large classes only, and most terms have no
timetable yet.
"""

import re
from enum import StrEnum

from courses.catalogue.terms import SEASONS, TermName
from courses.planning.checking.facts import Facts

_ALTERNATE = re.compile(r"\b(even|odd)\b", re.IGNORECASE)


class Offered(StrEnum):
    YES = "yes"
    LIKELY = "likely"
    UNKNOWN = "unknown"
    NO = "no"


def offered(facts: Facts, term: TermName) -> Offered:
    if term.rank in facts.ran:
        return Offered.YES
    if facts.retired or term.rank in facts.timetabled:
        return Offered.NO
    has_run = any(rank % 100 == SEASONS.get(term.season) for rank in facts.ran)
    if has_run or term.season in facts.seasons:
        return Offered.UNKNOWN if _off_year(facts.offered, term) else Offered.LIKELY
    return Offered.NO if facts.seasons else Offered.UNKNOWN


def _off_year(words: str, term: TermName) -> bool:
    """Not a “no”, since a catalogue may number academic years."""
    years = {word.lower() for word in _ALTERNATE.findall(words)}
    return years == {"even" if term.rank // 100 % 2 else "odd"}
