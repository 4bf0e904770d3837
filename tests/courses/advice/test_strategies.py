import pytest

from courses.catalogue.models import Course
from courses.planning.completion.liking import liking_of
from courses.planning.programs.actions.declaring import declare
from courses.planning.programs.models import Program
from recommender.builds.actions import rebuild_and_wait


def test_a_reason_names_the_group_and_a_blurred_average(ann, juniors):
    # Five fours and two made-up threes are 3.71, and a small group is rounded to fifths.
    assert ann.advice("similar-grades", _who="same_major_and_year") == {
        "DANC 100": "5 CS juniors with grades like yours gave it 3.8"
    }


def test_a_major_is_advised_by_its_own_students_alone(ann, juniors, enrol):
    for number in range(6):
        enrol(f"dancer{number}", major="Dance").took("DANC 110")
    assert ann.advice("popular-in-major") == {"DANC 100": "Taken by at least 5 CS students"}
    assert list(ann.advice("popular-in-major", _who="students")) == ["DANC 110", "DANC 100"]


def test_a_group_of_four_says_so_and_offers_a_wider_one(ann, juniors):
    juniors[0].client.patch("/api/v1/me/record/", {"year": "Senior"}, "application/json")
    asked = {"workflow": "similar-grades", "param.who": "same_major_and_year"}
    answer = ann.call("get", **asked)
    assert answer["too_few"]
    assert all(card["fallback"] for card in answer["results"])
    wider = {each["name"]: each["query"] for each in answer["wider"]}
    widened = ann.client.get(f"/api/v1/me/advice/?{wider['my major']}").json()
    assert not widened["too_few"]
    assert widened["results"][0]["reason"].startswith("5 CS students with grades like yours")


def test_grades_that_are_not_pooled_serve_their_owner_and_nobody_else(enrol, ann, juniors):
    private = enrol("private", grades=())
    private.took("CS 100", 4, pools=False)
    private.took("CS 110", 3, pools=False)
    private.took("DANC 100", 4, stars=1, pools=False)
    shy = enrol("shy", grades=())
    shy.took("CS 100", 4, pools=False)
    shy.took("CS 110", 3, pools=False)
    assert ann.advice("similar-grades")["DANC 100"].startswith("5 students")
    assert shy.advice("similar-grades")["DANC 100"].startswith("5 students")


def test_the_weights_choose_between_taste_and_need(ann, juniors, degree):
    assert ann.advice("needed-for-major") == {
        "CS 200": "Counts toward Core (Computing)",
        "DANC 100": "Counts toward Movement (Computing)",
        "DANC 110": "Counts toward Movement (Computing)",
    }
    assert next(iter(ann.advice("blend", _taste=1, _need=10))) == "CS 200"
    assert next(iter(ann.advice("blend", _taste=10, _need=1))) == "DANC 100"
    assert list(ann.advice("blend", _need=0)) == ["DANC 100"]


def test_without_reviews_advice_comes_from_requirements_and_statistics_and_says_so(
    ann, degree, load_courses
):
    load_courses("grades", "code,A,B", "CS 210,20,15", term="Fall 2024")
    answer = ann.call("get", workflow="similar-tastes")
    assert "Nobody has reviewed a course yet" in answer["notice"]
    assert [(card["code"], card["reason"], card["fallback"]) for card in answer["results"]] == [
        ("CS 200", "Counts toward Core (Computing)", True),
        ("DANC 100", "Counts toward Movement (Computing)", True),
        ("DANC 110", "Counts toward Movement (Computing)", True),
        ("CS 210", "Has official statistics", True),
    ]


def test_an_empty_record_gets_first_courses_and_nothing_that_poses_as_personal(enrol, juniors):
    answer = enrol("new", grades=()).call("get")
    assert "Your record is empty" in answer["notice"]
    assert all(card["fallback"] for card in answer["results"])
    assert len(answer["results"]) == 6  # All but the two that need another course.


def test_completing_a_plan_prefers_what_is_liked_and_avoids_what_is_dismissed(ann, enrol):
    for number in range(8):
        peer = enrol(f"peer{number}", grades=())
        peer.took("DANC 100", stars=5)
        peer.took("DANC 110", stars=1)
    rebuild_and_wait("courses", ["ratings"])
    ann.call("put", "dismissed/CS-200/", 204)
    ids = [Course.objects.find(code).pk for code in ("DANC 100", "DANC 110", "CS 200", "CS 210")]
    found = liking_of(ann.id)(ids)
    assert found[ids[0]] > 0.5 > found[ids[1]]
    assert (found[ids[2]], found.get(ids[3])) == (0, None)
    assert liking_of(ann.id)([]) == {}


@pytest.mark.parametrize(
    "query",
    [
        "workflow=nothing",
        "param.taste=nan",
        "param.nothing=1",
        "term=Fall+1999",
        "subject=%00",
        "level=" + "9" * 30,
        "seen=zz",
        "friend=" + "9" * 30,
        "workflow=related-items&param.measure=%00",
    ],
)
def test_a_wrong_link_is_refused(ann, query):
    for path in ("/courses/advice/", "/api/v1/me/advice/"):
        assert ann.client.get(f"{path}?{query}").status_code in (400, 404)


def test_what_is_needed_follows_a_change_of_the_catalogue(ann, load_courses):
    dance = "  - {name: Movement, choose: 1, from: {subject: DANC}}"
    load_courses("programs", "key: d", "title: Dance", "requirements:", dance)
    declare(ann.user, Program.objects.get().pk)
    assert ann.advice("needed-for-major").keys() == {"DANC 100", "DANC 110"}
    load_courses("courses", "code,title", "DANC 120,Waltz")
    assert ann.advice("needed-for-major")["DANC 120"] == "Counts toward Movement (Dance)"
