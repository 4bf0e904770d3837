"""A small campus for the advice tests."""

import pytest

from courses.catalogue.models import Course
from courses.planning.programs.actions.declaring import declare
from courses.planning.programs.models import Program
from courses.records.actions.choices import set_studies
from courses.reviews.models import Review
from recommender.people import ties

COURSES = {
    "CS 100": "First Programs,,",
    "CS 110": "Small Machines,,",
    "CS 120": "Counting,,",
    "CS 200": "Trees and Tables,CS 100,",
    "CS 210": "Reading Circle,Consent of instructor,",
    "CS 300": "Compilers,CS 200,",
    "DANC 100": "Tango,,",
    "DANC 110": "Tap,,",
}
FIRST_YEAR = ("CS 100", "CS 110", "CS 120")


class Student:
    """An account, with its advice through the API."""

    def __init__(self, user, client, take):
        self.user, self.id, self.client, self._take = user, user.person_id, client, take

    def call(self, method, path="", status=200, **body):
        options = {} if method == "get" else {"content_type": "application/json"}
        response = getattr(self.client, method)(f"/api/v1/me/advice/{path}", body, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def advice(self, workflow="", fallback=False, **query):
        """The reasons, by code. A parameter is given as `_name`."""
        query = {name.replace("_", "param.", 1): value for name, value in query.items()}
        results = self.call("get", workflow=workflow, limit=100, **query)["results"]
        return {card["code"]: card["reason"] for card in results if fallback >= card["fallback"]}

    def took(self, code, points=None, stars=None, **fields):
        course = Course.objects.find(code)
        taken = self._take(self.user, course, points=points, **{"pools": bool(points)} | fields)
        if stars:
            mine = {"person_id": self.id, "course": course, "listing": taken.listing}
            Review.objects.create(**mine, overall=stars, written="2025-01-05")

    def befriend(self, *others):
        for other in others:
            ties.befriend(self.id, other.id)


@pytest.fixture
def enrol(load_courses, make_user, signed_in, take):
    """`enrol("ann", major="CS")` is a student with the first year behind them."""
    lines = (f"{code},3,{facts}" for code, facts in COURSES.items())
    load_courses("courses", "code,credits,title,prerequisites,offered", *lines, term="Fall 2024")

    def make(name, grades=(4, 3, 2), **studies):
        user = make_user(name)
        set_studies(user, **studies)
        student = Student(user, signed_in(user), take)
        for code, points in zip(FIRST_YEAR, grades, strict=False):
            student.took(code, points)
        return student

    return make


@pytest.fixture
def ann(enrol):
    return enrol("ann", major="CS", year="Junior")


@pytest.fixture
def juniors(enrol):
    """Five of Ann's major and year, who all gave Tango four stars."""
    found = [enrol(f"peer{n}", major="CS", year="Junior") for n in range(5)]
    for peer in found:
        peer.took("DANC 100", 3, stars=4)
    return found


@pytest.fixture
def degree(ann, load_courses):
    """Ann's program still needs CS 200, and one dance."""

    load_courses(
        "programs",
        "key: cs",
        "title: Computing",
        "requirements:",
        "  - {name: Core, all: [CS 100, CS 200]}",
        "  - {name: Movement, one_of: [DANC 100, DANC 110]}",
    )
    declare(ann.user, Program.objects.get().pk)
