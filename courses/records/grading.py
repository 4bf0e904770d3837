"""Grades as registrars write them, and the points that they carry."""

import re

from courses.catalogue import marks

MAX_GRADE = 10
# Some registrars give an A+ 4.33. Anything higher is on another scale.
TOP_POINTS = 4.5
SPELLINGS = {
    "PASS": "P", "SAT": "S", "FAIL": "F", "AUD": "AU", "AUDIT": "AU", "INC": "I",
    "WD": "W", "WP": "W", "WF": "W", "WX": "W", "WITHDRAWN": "W",
}  # fmt: skip
# The student did not sit the course to its end for credit.
NOT_SAT = ("AU", "W")
# Files fill these grades' points with a zero that means none.
_NEVER_ZERO = (*marks.PASSES, *NOT_SAT, "I")


def spelled(text: str) -> str:
    """`a −` is A-, and `Pass` is P. A grade of another system stays as it is written."""
    plain = re.sub("[−–‐‑]", "-", "".join(text.upper().split()))
    plain = SPELLINGS.get(plain, plain)
    return plain if plain in marks.GRADES else " ".join(text.split())


def points_of(grade: str, stated: float | None = None) -> float | None:
    """Stated points beat the letter. A grade that is a number is its own points."""
    if stated is not None:
        return None if stated == 0 and grade in _NEVER_ZERO else stated
    if re.fullmatch(r"[0-9]{1,3}(?:[.,][0-9]+)?", grade):
        return float(grade.replace(",", "."))
    return marks.POINTS.get(grade)


def may_be_typed(grade: str) -> bool:
    points = points_of(grade)
    return grade in ("", *marks.GRADES) or (points is not None and points <= TOP_POINTS)
