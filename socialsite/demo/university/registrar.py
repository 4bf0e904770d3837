"""The registrar's files: the catalogue, its terms, sections, grade counts and evaluations."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np

from courses.catalogue.models import CATALOGUE
from socialsite.demo.files import import_rows
from socialsite.demo.university import calendar, catalogue
from socialsite.demo.university.campus import LETTERS, Campus, letter_numbers
from socialsite.demo.university.catalogue import Entry

Rows = Iterator[Sequence[Any]]

SECTIONS = ("code", "term", "section_id", "section", "type", "part_of_term", "seats", "enrolled")
MEETINGS = ("status", "days", "start_time", "end_time", "room", "instructor")
GRADES = ("code", "term", "instructor", *LETTERS.tolist(), "W")
EVALUATIONS = ("code", "term", "instructor", "question", "mean", "responses")
# How much of each answer is down to the course, and how much to the instructor.
QUESTIONS = {
    "Overall quality of the course": (0.35, 0.15),
    "Overall quality of the teaching": (0.1, 0.45),
    "Feedback helped me to improve": (0.1, 0.25),
}
# Days, and minutes after midnight.
LECTURES = [("MWF", 60 * hour, 60 * hour + 50) for hour in range(8, 16)] + [
    (days, start, start + 75) for days in ("TR", "TR", "MW") for start in range(570, 1000, 90)
]
BESIDE = {"lab": ("Laboratory", 110), "talk": ("Discussion", 50)}
SEATS_BY_LEVEL = {1: 90, 2: 60, 3: 40, 4: 24}
# The registrar withholds the grades of a smaller class.
LEAST_PUBLISHED = 12


def import_files(campus: Campus, random: np.random.Generator) -> None:
    courses = catalogue.rows(campus.entries, str(campus.now))
    import_rows(CATALOGUE, "terms", calendar.COLUMNS, calendar.rows(campus.now))
    import_rows(CATALOGUE, "courses", catalogue.COLUMNS, courses)
    import_rows(CATALOGUE, "sections", SECTIONS + MEETINGS, _sections(campus, random))
    classes = [
        (course, term, campus.instructor(course, term), _seats(entry) * random.uniform(0.5, 1))
        for term in campus.now.past()
        for course, entry in enumerate(campus.entries)
        if entry.runs_in(term.season)
    ]
    grades, evaluations = [], []
    for course, term, instructor, students in classes:
        which = (campus.entries[course].code, str(term), campus.names[instructor])
        grades.append((*which, *_counts(campus, course, instructor, int(students), random)))
        for question, (of_course, of_teaching) in QUESTIONS.items():
            mean = 4 + of_course * campus.quality[course] + of_teaching * campus.flair[instructor]
            mean = round(min(4.95, random.normal(mean, 0.12)), 2)
            evaluations.append((*which, question, mean, int(0.7 * students)))
    import_rows(CATALOGUE, "grades", GRADES, grades)
    import_rows(CATALOGUE, "evaluations", EVALUATIONS, evaluations)


def _seats(entry: Entry) -> int:
    if entry.marks & {"studio", "arranged", "half"}:
        return 10 if "arranged" in entry.marks else 28
    popular = "core" in entry.marks and entry.subject.pull > 4
    return SEATS_BY_LEVEL[entry.number // 100] * (2 if popular else 1)


def _counts(
    campus: Campus, course: int, instructor: int, students: int, random: np.random.Generator
) -> list[Any]:
    if students < LEAST_PUBLISHED:
        return ["N/A"] * (len(LETTERS) + 1)
    usual = campus.mean_attainment(course, instructor)
    # Most are near the top, with a long tail below.
    attained = usual + 1.4 - random.gamma(4, 0.33, students)
    counts = np.bincount(letter_numbers(attained), minlength=len(LETTERS))
    return [*counts.tolist(), random.binomial(students, 0.02)]


def _sections(campus: Campus, random: np.random.Generator) -> Rows:
    ids = count(30_001)
    for term, demand in ((campus.now, 0.9), (campus.now.plus(1), 0.3)):
        for course, entry in enumerate(campus.entries):
            if not entry.runs_in(term.season):
                continue
            for label, kind, part, seats, (days, *times), teaches in _classes(entry, random):
                enrolled = min(seats, int(seats * demand * random.uniform(0.6, 1.25)))
                status = "open" if enrolled < seats else random.choice(["closed", "waitlist"])
                clock = [f"{at // 60:02}:{at % 60:02}" for at in times] or ["ARRANGED", ""]
                room = f"{entry.subject.building} {random.integers(101, 130)}" if times else ""
                name = campus.names[campus.instructor(course, term)] if teaches else "Staff"
                section = (entry.code, str(term), next(ids), label, kind, part, seats, enrolled)
                yield *section, status, days, *clock, room, name


def _classes(entry: Entry, random: np.random.Generator) -> Rows:
    """Label, type, part of term, seats, days and times, and whether the instructor teaches it."""
    seats = _seats(entry)
    if "arranged" in entry.marks:
        yield "A", "Independent Study", "", seats, ("",), True
        return
    kind = "Studio" if "studio" in entry.marks else "Lecture"
    first, second = (LECTURES[n] for n in random.choice(len(LECTURES), 2, replace=False))
    if "half" in entry.marks:
        yield from ((part, kind, part, seats, first, True) for part in "AB")
    elif seats > 100:
        yield "A", kind, "", seats // 2, first, True
        yield "B", kind, "", seats // 2, second, True
    else:
        yield "A", kind, "", seats, first, True
    for mark in entry.marks & BESIDE.keys():
        (kind, minutes), groups = BESIDE[mark], min(4, max(2, seats // 30))
        for number, day in enumerate(sorted(random.choice(5, groups, replace=False)), 1):
            start = 60 * int(random.integers(9, 18))
            when = ("MTWRF"[day], start, start + minutes)
            yield f"{kind[0]}{number}", kind, "", seats // groups, when, False
