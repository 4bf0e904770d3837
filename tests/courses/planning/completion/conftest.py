import json

import pytest

from courses.catalogue.models import Course
from courses.catalogue.prerequisites import parse
from courses.planning.checking import Draft, Held, Placement, calendar, facts
from courses.planning.programs.format.schema import Definition
from courses.planning.programs.models import Program


@pytest.fixture
def course(make_course):
    def make(code, rule="", credits=3, **fields):
        sizes = {"least_credits": credits, "most_credits": credits}
        return make_course(code, prerequisites=parse(rule) if rule else None, **sizes | fields).pk

    return make


@pytest.fixture
def program(db):
    def make(*requirements, title="Art", **fields):
        given = {"title": title, "requirements": requirements, **fields}
        made = Program()
        made.write(Definition.model_validate_json(json.dumps(given)))
        made.save()
        return made

    return make


@pytest.fixture
def draft(db):
    """It starts in a fall. `placed` holds a course, its term from 1, and whether it is fixed."""

    def make(terms=8, limit=18, held=(), placed=(), **fields):
        names = calendar.following(209008, calendar.SEMESTERS, terms)
        known = facts.load(Course.objects.values_list("pk", flat=True))
        return Draft(
            names,
            known,
            [Held(pk, known[pk].credits) for pk in held],
            [Placement(pk, names[n - 1].rank, known[pk].credits, fixed) for pk, n, fixed in placed],
            max_credits=limit,
            **fields,
        )

    return make
