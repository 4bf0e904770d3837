"""Who took what, and how it went. The structure planted here is what advice should find again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from courses.catalogue import codes
from courses.catalogue.models import CATALOGUE
from courses.catalogue.prerequisites import Rule, read_entry
from courses.catalogue.prerequisites.rules import needed_of, parts_of
from socialsite.demo.files import import_rows
from socialsite.demo.university.campus import LETTERS, Campus, letter_numbers
from socialsite.demo.university.catalogue import subjects_of

YEARS = ("First-year", "Sophomore", "Junior", "Senior")
COURSES_A_TERM, TASTES = 5, 3
# How much more a course draws someone than one that they are indifferent to.
REQUIRED, OWN_SUBJECT, GENERAL = 150, 9, 2.5
# The terms that a student has done before taking a course from each number up.
STANDING = {300: 3, 400: 4, 490: 6}


class Histories(NamedTuple):
    """`majors` and `years` have a row for each student, and the rest one for each course taken."""

    majors: list[str]
    years: NDArray[np.int64]
    student: NDArray[np.intp]
    course: NDArray[np.intp]
    terms_ago: NDArray[np.intp]
    # How far this student's opinion and attainment are from the usual ones.
    liking: NDArray[np.float64]
    strength: NDArray[np.float64]


def study(campus: Campus, years: NDArray[np.int64], random: np.random.Generator) -> Histories:
    subjects = subjects_of(campus.entries)
    pull = np.array([subject.pull for subject in subjects])
    majors = random.choice(len(subjects), len(years), p=pull / pull.sum())
    of_course = np.array([subjects.index(each.subject) for each in campus.entries])

    # Courses of one subject appeal to much the same people.
    style = random.normal(0, 0.4, (len(subjects), TASTES))[of_course]
    style += random.normal(0, 0.35, style.shape)
    own = majors[:, None] == of_course
    liking = random.normal(size=(len(years), TASTES)) @ style.T + 0.3 * own
    rigour = np.array([each.subject.rigour for each in campus.entries])
    ability, head_for_figures = random.normal(size=(2, len(years), 1))
    strength = 0.4 * ability + 0.25 * head_for_figures * rigour + 0.1 * liking

    appeal = _draw(campus)[majors] * np.exp(0.8 * liking + 0.3 * campus.quality)
    terms_ago = _enrol(campus, appeal, campus.now.terms_done_in(years), random)
    taken = student, course = terms_ago.nonzero()
    names = [subjects[major].major for major in majors]
    return Histories(
        names, years, student, course, terms_ago[taken], liking[taken], strength[taken]
    )


def _draw(campus: Campus) -> NDArray[np.float64]:
    """A row for each major, and a column for each course."""
    return np.array(
        [
            [
                (REQUIRED if "core" in each.marks else OWN_SUBJECT)
                if each.subject is subject
                else REQUIRED if each.code in subject.needs
                else GENERAL if each.attributes and each.number < 200
                else 1
                for each in campus.entries
            ]
            for subject in subjects_of(campus.entries)
        ]
    )  # fmt: skip


def _enrol(
    campus: Campus, appeal: NDArray[np.float64], done: NDArray[np.intp], random: np.random.Generator
) -> NDArray[np.intp]:
    """How many terms ago each student took each course, or 0."""
    entries, keys = campus.entries, {each.subject.key for each in campus.entries}
    read = [read_entry(codes.parse(each.code), each.description, "", keys) for each in entries]
    column = {each.code: number for number, each in enumerate(entries)}
    rivals = [(n, column[code]) for n, each in enumerate(read) for code in each.exclusions]
    for one, other in rivals:
        prefers = appeal[:, one] > appeal[:, other] * random.lognormal(0, 0.5, len(appeal))
        appeal[prefers, other] = appeal[~prefers, one] = 0
    standing = [
        max((n for at, n in STANDING.items() if e.number >= at), default=0) for e in entries
    ]

    terms_ago = np.zeros(appeal.shape, np.intp)
    for ago in range(done.max(), 0, -1):
        held = {code: terms_ago[:, number] > 0 for code, number in column.items()}
        may = (terms_ago == 0) & (done[:, None] - ago >= standing)
        may &= [each.runs_in(campus.now.plus(-ago).season) for each in entries]
        for number, each in enumerate(read):
            if (met := _met(each.rule, held)) is not None:
                may[:, number] &= met
        # The first to arrive in a race of exponential clocks are a weighted sample.
        speed = may * appeal / random.exponential(size=appeal.shape)
        slowest = np.partition(speed, -COURSES_A_TERM)[:, [-COURSES_A_TERM]]
        terms_ago[(speed >= slowest) & (speed > 0)] = ago
    return terms_ago


def _met(rule: Rule | None, held: dict[str, NDArray[np.bool_]]) -> NDArray[np.bool_] | None:
    """For all students at once. None if the rule names no course."""
    if not isinstance(rule, dict):
        return held[rule] if rule else None
    if "concurrent" in rule:
        return held[rule["concurrent"]]
    parts = [met for part in parts_of(rule) if (met := _met(part, held)) is not None]
    return np.sum(parts, axis=0) >= min(needed_of(rule), len(parts)) if parts else None


def import_files(
    campus: Campus, histories: Histories, keys: Sequence[str], random: np.random.Generator
) -> None:
    """Nobody fails, since they have gone on to courses that need a pass."""
    studies = zip(keys, histories.majors, np.take(YEARS, histories.years).tolist(), strict=True)
    import_rows(CATALOGUE, "people", ("user", "major", "year"), studies)
    courses = histories.course.tolist()
    terms = [campus.now.plus(-ago) for ago in histories.terms_ago.tolist()]
    instructors = list(map(campus.instructor, courses, terms))
    attained = campus.mean_attainment(courses, instructors) + histories.strength
    attained = random.normal(attained, 0.3).clip(min=1.3)
    rows = zip(
        (keys[student] for student in histories.student.tolist()),
        (campus.entries[course].code for course in courses),
        map(str, terms),
        LETTERS[letter_numbers(attained)].tolist(),
        (campus.names[instructor] for instructor in instructors),
        strict=True,
    )
    import_rows(CATALOGUE, "transcripts", ("user", "code", "term", "grade", "instructor"), rows)
