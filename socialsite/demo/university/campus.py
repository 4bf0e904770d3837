"""What no file states: how good and how hard each course is, and who teaches it."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from courses.catalogue.marks import POINTS
from socialsite.demo.university.calendar import Semester
from socialsite.demo.university.catalogue import Entry

Places = int | list[int]

COURSES_PER_INSTRUCTOR = 3
LETTERS = np.array(list(POINTS))
# The least attainment, in grade points, that earns each letter but F.
_CUTS = np.array([4.2, 3.75, 3.5, 3.17, 2.83, 2.5, 2.17, 1.83, 1.65, 1.5, 1.3, 1.2])


class Campus:
    """Its arrays have a row for each entry. Traits are about normal, around 0."""

    def __init__(
        self, entries: list[Entry], names: Sequence[str], now: Semester, random: np.random.Generator
    ) -> None:
        self.entries, self.names, self.now = entries, names, now
        self.levels = np.array([each.number // 100 for each in entries])
        rigour = np.array([each.subject.rigour for each in entries])
        self.hardness = rigour + 0.25 * (self.levels - 2) + random.normal(0, 0.4, len(entries))
        self.quality = random.normal(0, 0.8, len(entries))
        self.flair, self.leniency = random.normal(0, 0.8, (2, len(names)))
        # Two instructors of the subject take turns at each course, a year at a time.
        self.staff: list[tuple[int, int]] = []
        hired = 0
        for _key, theirs in groupby(entries, lambda each: each.subject.key):
            courses = len(list(theirs))
            size = max(2, courses // COURSES_PER_INSTRUCTOR)
            for course in range(courses):
                other = course + int(random.integers(1, size))
                self.staff.append((hired + course % size, hired + other % size))
            hired += size

    def instructor(self, course: int, term: Semester) -> int:
        return self.staff[course][(term.year + course) % 2]

    def mean_attainment(self, course: Places, instructor: Places) -> NDArray[np.float64]:
        hardness, leniency = np.take(self.hardness, course), np.take(self.leniency, instructor)
        return np.asarray(3.2 - 0.3 * hardness + 0.12 * leniency)


def letter_numbers(attainment: NDArray[np.float64]) -> NDArray[np.intp]:
    """Places in LETTERS."""
    return np.searchsorted(-_CUTS, -attainment)
