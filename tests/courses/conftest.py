import pytest

from courses.catalogue import naming, terms
from courses.catalogue.models import Course, Term
from courses.domain import DOMAIN
from courses.records.models import Taken
from recommender.importing.actions import import_file
from recommender.models import Item


@pytest.fixture
def load_courses(db):
    """`load_courses("grades", "code,A,B", "CS 225,9,4", term="Fall 2019")` imports those lines."""

    def load_lines(kind, *lines, term=None, **options):
        given = {"term": term} if term else {}
        return import_file("courses", kind, "\n".join(lines).encode(), given=given, **options)

    return load_lines


@pytest.fixture
def make_course(db):
    """A course with these fields, without a file."""

    def make(code, title="A course", **fields):
        item = Item.objects.create(catalogue=DOMAIN.catalogue(), key=code, title=title)
        naming.adopt([item.pk], [code])
        Course.objects.filter(pk=item.pk).update(**{"least_credits": 3, "most_credits": 3} | fields)
        return Course.objects.get(pk=item.pk)

    return make


@pytest.fixture
def make_term(db):
    return lambda name: Term.objects.made(terms.parse(name))


@pytest.fixture
def take(make_term):
    """Puts a course in a user's record, without the rules of the record's actions."""

    def add(user, course, term="Fall 2024", **fields):
        return Taken.objects.create(
            person=user.person,
            course=course,
            listing=course.listings.get(code=course.key),
            term=make_term(term) if term else None,
            **{"counts": True} | fields,
        )

    return add
