from datetime import date

import pytest

from courses.catalogue.models import Course, Instructor
from courses.reviews.models import Review
from courses.teaching.actions import claiming


@pytest.fixture
def course(load_courses):
    """Ames taught it long ago. Baker and Chen have since, a year apart."""
    load_courses(
        "courses", "code,title,description", "GEO 101,Rocks,All about rocks.", term="Fall 2024"
    )
    load_courses(
        "grades",
        "code,term,instructor,A,B",
        'GEO 101,Spring 2023,"Ames, Al",9,9',
        'GEO 101,Fall 2023,"Baker, Bo",10,30',
    )
    load_courses("sections", "code,term,section_id,instructor", 'GEO 101,Fall 2024,1,"Chen, Cy"')
    return Course.objects.find("GEO 101")


@pytest.fixture
def record():
    return lambda name: Instructor.objects.get(name__contains=name)


@pytest.fixture
def approved(course, make_user, staff, record):
    def account_for(name):
        user = make_user(name.lower())
        claiming.approve(staff, claiming.claim(user, record(name)).pk)
        return user

    return account_for


@pytest.fixture
def teacher(approved):
    return approved("Chen")


@pytest.fixture
def student(make_user):
    return make_user("zuleika")


@pytest.fixture
def review(course, make_user):
    def write(name, overall=4, **fields):
        return Review.objects.create(
            person=make_user(name).person,
            course=course,
            listing=course.listings.get(),
            overall=overall,
            written=date(2021, 3, 17),
            **fields,
        )

    return write


@pytest.fixture
def told():
    return lambda user: list(
        user.person.notifications.order_by("pk").values_list("text", flat=True)
    )
