"""A course beside the others of its department, from figures that are already public."""

from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from courses.catalogue.models import Course

MEASURES = {
    "stars": _("Stars"),
    "difficulty": _("Difficulty"),
    "hours": _("Hours a week"),
    "gpa": _("Average GPA"),
}


class Standing(NamedTuple):
    measure: str
    value: float
    # The same figure of each of the department's other courses, lowest first.
    others: list[float]

    @property
    def label(self) -> str:
        return str(MEASURES[self.measure])

    @property
    def department(self) -> float | None:
        return fmean(self.others) if self.others else None

    @property
    def lower(self) -> int:
        return sum(other < self.value for other in self.others)

    @property
    def strip(self) -> dict[str, object]:
        """Where to draw it: percentages of the way from the lowest figure to the highest."""
        low, high = min(self.value, *self.others), max(self.value, *self.others)

        def place(value: float) -> str:
            return f"{2 + 96 * ((value - low) / (high - low) if high > low else 0.5):.0f}%"

        marks = {"own": place(self.value), "mean": place(fmean(self.others))}
        return {"low": low, "high": high, "others": list(map(place, self.others)), **marks}


def standings(course: Course) -> list[Standing]:
    """For each figure that the course has. An opaque code has no department."""
    peers = Course.objects.listed().filter(subject=course.subject).exclude(pk=course.pk)
    rows = list(peers.values(*MEASURES)) if course.subject else []
    return [
        Standing(name, value, sorted(row[name] for row in rows if row[name] is not None))
        for name in MEASURES
        if (value := getattr(course, name)) is not None
    ]
