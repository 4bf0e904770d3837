import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.catalogue.models import Course
from courses.planning.plans.actions import plans
from courses.planning.plans.models import Planned
from courses.planning.programs.models import Declaration

HEADER = ["term", "code", "credits", "note"]


@pytest.fixture(autouse=True)
def catalogue(load_courses):
    load_courses(
        "courses",
        "code,title,credits,description",
        "ART 101,Drawing,3,Lines.",
        "ART 201,Painting,4,Colour. Same as DES 201. Prerequisite: ART 101 and a portfolio.",
        "DES 201,Painting,4,Same as ART 201. See ART 201.",
        "ART 301,Murals,3,Walls. Prerequisite: DES 201.",
        "BIO 101,Cells,3,Life.",
    )


def test_a_course_comes_with_its_chain_and_conditions(command):
    header, *rows = command("complete_plan", "--course", "art301")
    assert header == HEADER
    assert [row[:3] for row in rows] == [
        ["1", "ART 101", "3"],
        ["2", "ART 201", "4"],
        ["3", "ART 301", "3"],
    ]
    assert ["portfolio" in row[3] for row in rows] == [False, True, False]


def test_a_transcript_counts_and_nothing_is_written(command, load_courses, program):
    load_courses("transcripts", "user,code,grade", "s1,DES 201,B", "s1,BIO 101,F")
    program("ART 201", "ART 301", "BIO 101", title="Fine Art")
    with CaptureQueriesContext(connection) as queries:
        rows = command("complete_plan", "--user", "s1", "--program", "fine art")
    assert rows[1:] == [["1", "ART 301", "3", ""], ["1", "BIO 101", "3", ""]]
    assert not [q for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_a_username_brings_its_programs_and_main_plan(command, make_user, program):
    ada = make_user("ada")
    Declaration.objects.create(person=ada.person, program=program("ART 101"))
    assert command("complete_plan", "--user", "ada")[1:] == [["1", "ART 101", "3", ""]]
    plan, listing = plans.start(ada), Course.objects.find("BIO 101").listings.get()
    Planned.objects.create(plan=plan, listing=listing, rank=plan.terms[1].rank, fixed=True)
    rows = command("complete_plan", "--user", "ada", "--terms", "3")
    assert [row[:2] for row in rows[1:]] == [["1", "ART 101"], ["2", "BIO 101"]]
    other = program("ART 101", title="Drawing")
    assert command("complete_plan", "--user", "ada", "--program", other.key) == rows


def test_a_low_grade_is_retaken_and_earns_its_credits_once(command, load_courses, program):
    load_courses("transcripts", "user,code,grade", "s1,ART 101,D")
    program({"all": ["ART 101"], "min_grade": "C"}, {"total_credits": 6})
    rows = command("complete_plan", "--user", "s1", "--program", "art")
    assert sorted(row[1] for row in rows[1:]) == ["ART 101", "BIO 101"]


def test_credit_that_an_exclusion_withholds_is_made_up(command, load_courses, program):
    load_courses(
        "courses",
        "code,credits,description",
        "LAW 101,3,",
        "LAW 102,3,Credit is not given for both LAW 101 and LAW 102.",
    )
    load_courses("transcripts", "user,code,grade", "s1,LAW 101,A", "s1,LAW 102,A")
    program({"total_credits": 6})
    assert len(command("complete_plan", "--user", "s1", "--program", "art")[1:]) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--course ART301 --terms 2", "chain of 3 terms"),
        ("--course ART301 --max-credits 3", "ART 201 has 4 credits"),
        ("--course ART301 --max-credits nan", "not a number above 0"),
        ("--course ART301 --terms 999999", "at most 40 terms"),
        ("--course ART301 --start soon", "Give --start"),
        ("--course ZOO1", "no course"),
        ("--program zoo", "no program"),
        ("--user nobody", "no user"),
        ("--terms 4", "nothing to plan for"),
    ],
)
def test_a_mistake_gets_one_message(command, arguments, said):
    with pytest.raises(CommandError, match=said):
        command("complete_plan", *arguments.split())


def test_a_campus_on_quarters_plans_a_winter(command, load_courses):
    for term in ("Fall 2019", "Winter 2020"):
        load_courses("sections", "code,section_id", "BIO 101,1", term=term)
    load_courses("courses", "code,credits,offered", "LAW 101,3,Spring term")
    assert command("complete_plan", "--course", "LAW 101")[1][:2] == ["3", "LAW 101"]
