from dataclasses import replace

import pytest
from django.core.management import CommandError
from django.urls import reverse

from commons.accounts.actions.own_data import delete_account
from courses.advice.grades.ranges import expected
from courses.catalogue.models import Course
from courses.records.actions.choices import set_sharing
from courses.records.counting import settle
from courses.records.models import Taken
from recommender.builds.actions import rebuild_and_wait
from recommender.builds.parts import RECIPES
from recommender.builds.schedule import due_parts
from recommender.models import Catalogue, Part

API = "/api/v1/me/expected-grades/"
HEADER = "user,code,instructor,grade_points"
# Eight students. The first four also take SEM 400, whose teacher has nobody else.
USUAL = {"BIO 101": 3.0, "BIO 102": 3.0, "BIO 103": 3.0, "ART 100": 3.67, "PHY 300": 2.0}


def build():
    rebuild_and_wait("courses", ["grades"])


def pk(code):
    return Course.objects.find(code).pk


def range_in(user, code):
    return expected(user.person_id, [pk(code)]).get(pk(code))


@pytest.fixture(autouse=True)
def only_grades(monkeypatch):
    for name in RECIPES.keys() - {"grades"}:
        monkeypatch.setitem(RECIPES, name, replace(RECIPES[name], applies="courses".__ne__))


@pytest.fixture
def campus(load_courses):
    rows = [
        f"s{n},{code},Teacher {code[:3]},{points + (n % 3 - 1) / 3:.2f}"
        for n in range(8)
        for code, points in USUAL.items()
    ]
    rows += [f"s{n},SEM 400,Teacher SEM,1" for n in range(4)]
    load_courses("transcripts", HEADER, *rows, "s0,PHY 301,Teacher PHY,4")


@pytest.fixture
def record(take):
    def give(user, points, codes=("BIO 101", "BIO 102", "BIO 103"), **fields):
        for code in codes:
            take(user, Course.objects.find(code), points=points, **fields)
        settle([user.person_id])

    return give


@pytest.fixture
def ann(campus, make_user, record):
    """A B student, who does not pool her grades."""
    user = make_user("ann")
    record(user, 3.0)
    build()
    return user


def test_a_usual_student_expects_what_the_course_usually_gives(ann):
    easy, hard = range_in(ann, "ART 100"), range_in(ann, "PHY 300")
    # Eight students are few, so each may be drawn one step toward the average course.
    assert easy.points in (3.67, 3.33)
    assert hard.points in (2.0, 2.33)
    assert (easy.low, easy.high, easy.text) == ("B-", "A", "B− to A")
    assert hard.basis == "Based on your 3 grades and how other students did in this course."


def test_a_retake_counts_at_once_and_for_nobody_else(ann, make_user, record):
    bob = make_user("bob")
    record(bob, 3.0)
    record(ann, 1.0, term="Spring 2025")
    assert range_in(ann, "PHY 300").points < range_in(bob, "PHY 300").points
    build()
    before = range_in(bob, "PHY 300")
    Taken.objects.filter(person=ann.person).update(points=4)
    build()
    assert range_in(bob, "PHY 300") == before


def test_a_small_class_speaks_only_through_a_larger_group(ann):
    assert range_in(ann, "SEM 400") is None
    assert "with its usual instructor" in range_in(ann, "PHY 301").basis


def test_official_grades_stand_in_for_pooled_ones(ann, load_courses):
    load_courses("grades", "code,A,C,D", "LAW 200,0,10,10", "LAW 201,19,1,0", term="Fall 2019")
    build()
    hard, easy = range_in(ann, "LAW 200"), range_in(ann, "LAW 201")
    assert hard.points < 2
    assert easy.points > 3.5
    assert hard.basis == "Based on your 3 grades and its published grades."


def test_there_is_no_range_for_a_short_record_or_a_graded_course(ann, make_user, record):
    record(bob := make_user("bob"), 3.0, ["BIO 101", "BIO 102"])
    assert range_in(bob, "ART 100") is None
    assert range_in(ann, "BIO 101") is None


@pytest.mark.parametrize("leave", ["withdraw", "erase"])
def test_a_student_who_leaves_takes_their_grades_out(ann, make_user, record, leave):
    fifth = make_user("fifth")
    record(fifth, 1.0, ["SEM 400"], source=Taken.Source.IMPORTED)
    build()
    assert range_in(ann, "SEM 400")
    if leave == "withdraw":
        set_sharing(fifth, withdrawn=True)
    else:
        delete_account(fifth)
    waiting = Part.objects.filter(name="grades", state__in=Part.UNFINISHED)
    assert waiting.exists()
    build()
    assert range_in(ann, "SEM 400") is None
    assert Part.objects.filter(name="grades").exclude(files={}).count() == 1


def test_only_the_student_sees_the_range_and_no_cache_keeps_it(ann, staff, signed_in, client):
    page, text = "/course/PHY-300/", range_in(ann, "PHY 300").text
    asked = {"course": ["phy300", "SEM 400"]}
    own, answer = signed_in(ann).get(page), signed_in(ann).get(API, asked)
    assert text in own.text
    shown, small = answer.json()["results"]
    assert (shown["code"], shown["expected"]["text"], small["expected"]) == ("PHY 300", text, None)
    assert "points" not in shown["expected"]
    assert "no-store" in own["Cache-Control"]
    assert "no-store" in answer["Cache-Control"]
    for other in (client, signed_in(staff)):
        assert "Your likely grade" not in other.get(page).text
    assert client.get(API, asked).status_code in (401, 403)


def test_bad_questions_are_refused(make_user, signed_in):
    own = signed_in(make_user("ann"))
    for courses, status in ([], 400), (["a\0"], 400), (["x"] * 21, 400), (["NO 1"], 404):
        assert own.get(API, {"course": courses}).status_code == status


def test_any_number_of_ranges_takes_one_query(ann, django_assert_num_queries):
    ids = [pk("ART 100"), pk("PHY 300")]
    expected(ann.person_id, ids)
    with django_assert_num_queries(1):
        assert len(expected(ann.person_id, ids)) == 2


def test_the_command_answers_every_row(ann, command, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text("user,item\ns1,phy300\nnobody,ART 100\ns1,NEW 1\n")
    header, *rows = command("predict", file, "--grades", "--range")
    assert header == ["user", "item", "prediction", "low", "high"]
    assert [float(row[2]) for row in rows] == pytest.approx([2.0, 3.67, 2.8], abs=0.35)
    assert all(float(low) < float(value) < float(high) for *_pair, value, low, high in rows)
    with pytest.raises(CommandError, match="Only these catalogues have grades: courses"):
        command("predict", file, "--grades", "--catalogue", "communities")


def test_four_students_are_too_few_to_predict_from(load_courses, command, tmp_path):
    load_courses("transcripts", HEADER, *(f"s{n},BIO 101,,3" for n in range(4)))
    build()
    (file := tmp_path / "pairs.csv").write_text("user,item\ns1,BIO 101\n")
    with pytest.raises(CommandError, match="5 people or more"):
        command("predict", file, "--grades")


def test_percentages_are_predicted_but_get_no_letters(
    load_courses, make_user, record, command, tmp_path
):
    rows = (f"s{n},{code},,{20 * points + n}" for n in range(5) for code, points in USUAL.items())
    load_courses("transcripts", HEADER, *rows)
    record(ann := make_user("ann"), 3.0)
    set_sharing(ann, pools_grades=True)
    build()
    (file := tmp_path / "pairs.csv").write_text("user,item\nnobody,BIO 101\n")
    assert float(command("predict", file, "--grades")[1][2]) == pytest.approx(62, abs=3)
    assert range_in(ann, "ART 100") is None


def test_only_courses_have_the_part(ann, staff, signed_in):
    courses, communities = (Catalogue.objects.get(key=key) for key in ("courses", "communities"))
    page = signed_in(staff).get(reverse("builds"), {"catalogue": "courses"}).text
    assert "Expected grades" in page
    assert "45 grades" in page
    Part.objects.all().delete()
    assert "grades" in due_parts(courses)
    assert "grades" not in due_parts(communities)
