"""The demo's university, scaled up by copying its subjects. Import it once Django is set up."""

import re
from dataclasses import replace
from itertools import product
from string import ascii_uppercase

import numpy as np
from django.utils import timezone

from courses.planning.plans.actions import completing
from courses.planning.plans.models import Plan
from socialsite.demo.topics import read_data
from socialsite.demo.university import cast, planning, population, students
from socialsite.demo.university.calendar import semester_on
from socialsite.demo.university.campus import Campus
from socialsite.demo.university.catalogue import Entry, read_catalogue, subjects_of

from .sites import account, common_words

SHARE_REVIEWED = 8 / 30
# Nearly everyone takes its first course.
LARGEST = "ENGL"
# A real catalogue's descriptions are about this many words longer.
PADDING = 30


def generate(courses: int, people: int, student: str) -> None:
    """The person with the key `student` gets the record of the demo's, and that plan completed."""
    rng, now = np.random.default_rng(0), semester_on(timezone.localdate())
    parts = (text.split() for text in read_data("names.toml").values())
    names = rng.permutation([" ".join(name) for name in product(*parts)]).tolist()
    original = read_catalogue()
    # Six terms each, on average.
    years = 3 - rng.integers(2, size=people) * (now.season == "spring")
    histories = students.study(Campus(original, names, now, rng), years, rng)
    histories = histories._replace(course=_spread(histories, original, courses, rng))
    campus = Campus(_copies(original, courses, rng), names, now, rng)
    keys = [f"s{number}" for number in range(people)]
    population.populate(campus, histories, keys, SHARE_REVIEWED, rng)
    cast.enrol(account(student), now)
    planning.start_planning(account(student), now)
    completing.complete(account(student), Plan.objects.get().pk)


def _copies(original: list[Entry], count: int, rng: np.random.Generator) -> list[Entry]:
    """CS is followed by CSAA, CSAB and so on, whose prerequisites are among their own copy."""
    suffixes = ["", *map("".join, product(ascii_uppercase, repeat=2))]
    subject = re.compile(rf"\b({'|'.join(each.key for each in subjects_of(original))})(?= \d)")
    entries = []
    for number, (word, *words) in enumerate(common_words(rng, count, 1 + PADDING)):
        copy, place = divmod(number, len(original))
        entry, suffix = original[place], suffixes[copy]
        text = subject.sub(rf"\g<1>{suffix}", entry.description)
        if entry.runs_in(entry.seasons[0]):
            text = f"{' '.join(words).capitalize()}. {text}"
        its = replace(entry.subject, key=entry.subject.key + suffix)
        entries.append(replace(entry, subject=its, title=f"{entry.title} {word}", description=text))
    return entries


def _spread(
    histories: students.Histories, original: list[Entry], count: int, rng: np.random.Generator
) -> np.ndarray:
    """Each student takes each subject in one of its copies, whose sizes follow Zipf's law."""
    subjects, people = [each.key for each in subjects_of(original)], len(histories.years)
    weights = 1 / np.arange(1, count // len(original) + 2)
    copy = rng.choice(len(weights), (people, len(subjects)), p=weights / weights.sum())
    copy[:, subjects.index(LARGEST)] = rng.integers(1, len(weights) - 1, people)
    copy[::2, subjects.index(LARGEST)] = 0
    of_course = np.array([subjects.index(each.subject.key) for each in original])
    moved = histories.course + len(original) * copy[histories.student, of_course[histories.course]]
    return np.where(moved < count, moved, histories.course)
