"""A student's likely grade, in letters. Show it to that student alone, and let nothing cache it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.advice.grades.evidence import LABELS
from courses.catalogue import marks
from courses.domain import DOMAIN
from courses.records.grading import TOP_POINTS
from recommender.algorithms.lookup import positions
from recommender.builds.store import Published
from recommender.serving import grades

# With fewer grades of their own, the range would be anybody's.
LEAST_OWN = 3
# A+ is worth no more than A, which comes after it.
_LETTERS = {points: letter for letter, points in marks.POINTS.items()}


class Expected(NamedTuple):
    # Letters, as in `marks.POINTS`. At least four grades in five fall between them.
    low: str
    high: str
    # What the likeliest letter is worth. It is never finer than that.
    points: float
    # “B to A−”
    text: str
    # A sentence on what it rests on.
    basis: str


def expected(person_id: int, course_ids: Iterable[int]) -> dict[int, Expected]:
    """In one query. A course is left out if there is too little to go on, or it has their grade."""
    part, own = grades.own_grades(DOMAIN, [person_id])
    if part is None or part.details["scale"][1] > TOP_POINTS:
        return {}
    # A stray number from another scale says nothing on this one.
    graded, own = set(own.item.tolist()), own.where(own.amount <= TOP_POINTS)
    count = int((positions(part.arrays["items"], own.item) >= 0).sum())
    ids = [pk for pk in dict.fromkeys(course_ids) if pk not in graded]
    columns = positions(part.arrays["items"], np.array(ids, np.int64)).tolist()
    sources = {pk: _sources(part, at) for pk, at in zip(ids, columns, strict=True) if at >= 0}
    ids = [pk for pk, found in sources.items() if found]
    if count < LEAST_OWN or not ids:
        return {}
    found = grades.predict(DOMAIN, part, [person_id] * len(ids), ids, given=own)
    yours = ngettext("your %d grade", "your %d grades", count) % count
    return {
        pk: _in_letters(value, low, high, [yours, *sources[pk]])
        for pk, value, low, high in zip(ids, found.value, found.low, found.high, strict=True)
    }


def _sources(part: Published, column: int) -> list[str]:
    """A subject, a level or a term helps, but is too little to speak of one course."""
    backed, found = part.arrays["backed"][:, column], []
    if backed[0]:
        found.append(_("how other students did in this course"))
    elif backed[1 + LABELS.index("instructor")]:
        found.append(_("how other students did with its usual instructor"))
    if not np.isnan(part.arrays["priors"][column]):
        found.append(_("its published grades"))
    return found


def _in_letters(value: float, low: float, high: float, sources: list[str]) -> Expected:
    first, last = _LETTERS[_nearest(low)], _LETTERS[_nearest(high)]
    text = first if first == last else _("%(low)s to %(high)s") % {"low": first, "high": last}
    basis = _("Based on %(sources)s.") % {"sources": get_text_list([*sources], _("and"))}
    return Expected(first, last, _nearest(value), text.replace("-", "−"), basis)


def _nearest(points: float) -> float:
    return min(_LETTERS, key=lambda worth: abs(worth - points))
