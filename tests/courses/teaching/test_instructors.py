import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.teaching import evaluations, instructors

HEADER = "code,term,question,mean,responses,instructor"


@pytest.fixture
def surveyed(course, load_courses):
    load_courses(
        "evaluations",
        HEADER,
        "GEO 101,Fall 2023,Overall,60,10,Bo Baker",
        "GEO 101,Fall 2024,Overall,80,30,Cy Chen",
        "GEO 101,Fall 2024,Overall,1,4,Di Dunn",
        "GEO 101,Fall 2024,Labs,1,4,Di Dunn",
        "GEO 102,Fall 2024,Overall,40,10,Bo Baker",
        "ART 101,Fall 2024,Overall,99,50,",
    )


def test_means_are_weighted_by_responses_and_leave_out_groups_under_five(surveyed, client):
    assert client.get("/api/v1/courses/geo101/evaluations/").json() == [
        {
            "question": "Overall",
            "mean": 75,
            "responses": 40,
            "department": 67.5,
            "terms": [
                {"term": "Fall 2023", "mean": 60, "responses": 10, "department": 60},
                {"term": "Fall 2024", "mean": 80, "responses": 30, "department": 70},
            ],
        }
    ]


def test_the_chart_takes_its_scale_from_the_answers(course, surveyed, django_assert_num_queries):
    with django_assert_num_queries(2):
        (question,) = evaluations.context(course)["evaluations"]
    assert (question.trend.low, question.trend.high) == (60, 80)


def test_the_department_follows_a_corrected_file_but_not_a_dry_run(course, surveyed, load_courses):
    for dry_run, mean in ((True, 70), (False, 80)):
        load_courses(
            "evaluations", HEADER, "GEO 102,Fall 2024,Overall,80,10,Bo Baker", dry_run=dry_run
        )
        assert evaluations.of_course(course)[0].terms[-1].department == mean


def test_an_instructor_shows_their_own_published_grades_only(
    surveyed, record, client, load_courses
):
    load_courses("grades", "code,term,instructor,A,F", "GEO 102,Fall 2024,Bo Baker,2,1")
    shown = client.get(f"/api/v1/instructors/{record('Baker').pk}/").json()
    assert [(each["code"], each["terms"], each["grades"]) for each in shown["courses"]] == [
        ("GEO 102", ["Fall 2024"], None),
        ("GEO 101", ["Fall 2023"], {"counts": {"A": 10, "B": 30}, "total": 40, "gpa": 3.25}),
    ]
    assert shown["evaluations"][0]["mean"] == 50


@pytest.mark.parametrize(
    ("named", "others", "rating"), [(4, 0, None), (5, 0, (4, 5)), (5, 1, None), (5, 5, (4, 5))]
)
def test_stars_show_only_where_neither_side_is_few(review, record, named, others, rating):
    for number in range(named):
        review(f"in{number}", instructor=record("Chen"))
    for number in range(others):
        review(f"out{number}", 1, instructor=record("Baker"))
    assert instructors.profile(record("Chen")).courses[0].rating == rating


def test_names_are_found_in_any_order_and_case(course, client):
    found = client.get("/api/v1/instructors/", {"q": "BAKER\0 b"}).json()["results"]
    assert [each["name"] for each in found] == ["Baker, Bo"]
    assert client.get(f"/instructors/{10**30}/").status_code == 404


def test_pages_need_no_more_queries_for_more_courses(
    surveyed, teacher, record, signed_in, load_courses
):
    own, paths = (
        signed_in(teacher),
        ["/instructors/", f"/instructors/{record('Chen').pk}/", "/courses/teaching/"],
    )

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert {own.get(path).status_code for path in paths} == {200}
        return len(made)

    queries()
    few = queries()
    more = [f"GEO 2{n},Fall 202{n},{name},9,9" for n in range(5) for name in ("Cy Chen", f"N{n}")]
    load_courses("grades", "code,term,instructor,A,B", *more)
    assert queries() == few
