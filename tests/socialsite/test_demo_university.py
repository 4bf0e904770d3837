from collections import defaultdict
from datetime import UTC, date, datetime

import numpy as np
import pytest

from commons.accounts.models import User
from courses.catalogue import codes
from courses.catalogue.models import Term
from courses.catalogue.prerequisites import State, codes_in, evaluate, read_entry
from courses.planning.checking import check
from courses.planning.plans.actions import completing
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet
from courses.planning.schedule.weeks import week_of
from socialsite.demo.university import cast, planning, registrar, students
from socialsite.demo.university.calendar import Semester, semester_on
from socialsite.demo.university.campus import Campus
from socialsite.demo.university.catalogue import read_catalogue

ENTRIES = read_catalogue()
SUBJECTS = {each.subject.key for each in ENTRIES}
READ = [read_entry(codes.parse(each.code), each.description, "", SUBJECTS) for each in ENTRIES]


def campus_in(now):
    return Campus(ENTRIES, [f"Teacher No{n}" for n in range(99)], now, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("today", "name"),
    [
        (date(2031, 1, 2), "Spring 2031"),
        (date(2031, 4, 30), "Spring 2031"),
        (date(2031, 6, 1), "Fall 2031"),
        (date(2031, 12, 1), "Fall 2031"),
        (date(2031, 12, 28), "Spring 2032"),
    ],
)
def test_the_current_term_is_the_running_one_or_the_next(today, name):
    assert str(semester_on(today)) == name


def test_every_rule_is_understood_and_names_only_courses_that_exist():
    named = {c for each in READ for c in (*codes_in(each.rule), *each.exclusions, *each.same_as)}
    assert named <= {each.code for each in ENTRIES}
    assert all(each.understood for each in READ)


def test_transcripts_respect_prerequisites_exclusions_and_seasons():
    now = Semester(2031, "spring")
    taken = students.study(campus_in(now), np.arange(200) % 4, np.random.default_rng(0))
    records = defaultdict(dict)
    for student, course, ago in zip(taken.student, taken.course, taken.terms_ago, strict=True):
        records[student][course] = int(ago)
    assert len(records) == 200
    for record in records.values():
        when = {codes.key_of(ENTRIES[course].code): ago for course, ago in record.items()}
        for course, ago in record.items():
            before = {key for key, then in when.items() if then > ago}
            assert evaluate(READ[course].rule, before, ()).state is not State.UNMET
            assert not when.keys() & map(codes.key_of, READ[course].exclusions)
            assert now.plus(-ago).season in ENTRIES[course].seasons


@pytest.mark.parametrize("month", [4, 8])
def test_in_either_semester_the_student_has_one_clash_and_a_plan_to_complete(
    db, monkeypatch, month
):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2031, month, 9, tzinfo=UTC))
    now, student = semester_on(date(2031, month, 9)), User.objects.create_user("student")
    registrar.import_files(campus_in(now), np.random.default_rng(0))
    cast.enrol(student, now)
    planning.start_planning(student, now)

    week = week_of(student.person_id, Term.objects.get(name=str(now)))
    assert len(week.collisions) == 1
    plan = Plan.objects.get()
    assert not any(finding.blocks for finding in check(Sheet(plan).draft))
    assert len(completing.complete(student, plan.pk).added) >= 4
