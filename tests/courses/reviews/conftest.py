import pytest

from courses.catalogue.models import Instructor, Section
from courses.teaching.models import Claim


@pytest.fixture
def course(make_course):
    return make_course("CS 225", "Data Structures")


@pytest.fixture
def instructor(course, make_term):
    listing, term = course.listings.get(), make_term("Fall 2024")
    section = Section.objects.create(listing=listing, term=term, key="1")
    return section.instructors.create(name="Okafor, N", key="okafor n")


@pytest.fixture
def teacher(make_user, instructor: Instructor):
    user = make_user("teacher")
    Claim.objects.create(instructor=instructor, person=user.person, approved=True)
    return user


@pytest.fixture
def student(make_user, take, course):
    """Makes an account that took the course."""

    def make(username, **how):
        user = make_user(username)
        take(user, course, **how)
        return user

    return make


@pytest.fixture
def ann(student):
    return student("ann")


@pytest.fixture
def ben(student):
    return student("ben", term="Spring 2023")
