"""A student and a teacher to sign in as, and things that wait for the teacher and for staff."""

from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.text import slugify

from commons.accounts.models import User
from commons.moderation.models import Report
from communities.models import Membership
from courses.catalogue.models import CATALOGUE, Course, Instructor
from courses.records.models import Taken
from courses.reviews import reportable
from courses.reviews.actions import moderating, writing
from courses.teaching.actions import answering, claiming, editing, reporting
from recommender.models import Person
from socialsite.demo.accounts import SHOWCASE, add_account
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record
from socialsite.demo.topics import read_data
from socialsite.demo.university.calendar import Semester, semester_on
from socialsite.demo.university.students import YEARS

FRIENDS_IN_MAJOR, OTHER_FRIENDS = 9, 7


def add_student(record: Record, random: np.random.Generator) -> None:
    free = Person.objects.filter(account=None).exclude(name__in=Instructor.objects.values("name"))
    coders = Membership.objects.filter(community__key=SHOWCASE).values("person")
    free = free.filter(pk__in=coders).alias(joins=Count("memberships")).filter(joins__gte=5)
    add_account(record, "student", free.earliest("key"), "is a junior in computer science")
    enrol(User.objects.get(username="student"), semester_on(timezone.localdate()))


def enrol(student: User, now: Semester) -> None:
    """Give them a record, friends and reviews."""
    script, key = read_data("university/cast.toml")["student"], student.person.key
    studies = [(key, script["major"], script["year"])]
    import_rows(CATALOGUE, "people", ("user", "major", "year"), studies)
    done = now.terms_done_in(YEARS.index(script["year"]))
    taken = [
        (key, code, str(now.plus(number - done)), grade)
        for number, grades in enumerate(script["terms"][:done])
        for code, grade in grades.items()
    ]
    import_rows(CATALOGUE, "transcripts", ("user", "code", "term", "grade"), taken)

    older = Person.objects.filter(attributes__year__in=YEARS[2:]).exclude(key=key).order_by("key")
    keys, in_major = older.values_list("key", flat=True), {"attributes__major": script["major"]}
    friends = *keys.filter(**in_major)[:FRIENDS_IN_MAJOR], *keys.exclude(**in_major)[:OTHER_FRIENDS]
    import_rows(CATALOGUE, "friends", ("user", "friend"), [(key, each) for each in friends])
    for code, review in script["reviews"].items():
        writing.write(student, Course.objects.find(code), review)


@transaction.atomic
def add_teacher(record: Record, random: np.random.Generator) -> None:
    scripts = read_data("university/cast.toml")
    script, staff = scripts["teacher"], User.objects.get(username="staff")
    course = Course.objects.find(script["course"])
    instructor, person = _teaching(course)
    add_account(record, "teacher", person, f"teaches {course.title}")
    teacher = User.objects.get(username="teacher")
    claiming.approve(staff, claiming.claim(teacher, instructor).pk)
    editing.edit(teacher, course, notes=script["notes"])
    strangers = course.reviews.commented().filter(person__account__email="")
    for order, text in script["answers"].items():
        answering.answer(teacher, course, strangers.earliest(order, "-accuracy").pk, text)
    reporting.report(_students_of(course)[0], course, script["error"])
    _leave_for_staff(scripts["staff"])


def _leave_for_staff(script: dict[str, Any]) -> None:
    instructor, person = _teaching(Course.objects.find(script["claimed"]))
    claimant, _new = User.objects.get_or_create({"username": slugify(person.name)}, person=person)
    claiming.claim(claimant, instructor, script["claim"])
    course = Course.objects.find(script["reported"])
    author, reporter = _students_of(course)
    content = reportable.find(course, writing.write(author, course, script["review"]).pk)
    moderating.report(reporter, content, Report.Reason.SPAM, script["report"])


def _teaching(course: Course) -> tuple[Instructor, Person]:
    """Who teaches it this term."""
    term = str(semester_on(timezone.localdate()))
    current = Instructor.objects.filter(sections__listing__course=course, sections__term__name=term)
    instructor = current.earliest("key")
    return instructor, Person.objects.get(name=instructor.name, key__startswith="person-")


def _students_of(course: Course) -> list[User]:
    took = Taken.objects.filter(course=course).values("person")
    return list(User.objects.filter(person__in=took, email="").order_by("username")[:2])
