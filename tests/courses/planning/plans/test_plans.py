import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.catalogue.models import Course
from courses.planning import completion
from courses.planning.plans import personal_data
from courses.planning.plans.actions import completing, history, placing, plans
from courses.planning.plans.api.shapes import whole
from courses.planning.plans.models import Plan
from courses.planning.programs.actions import declaring, writing
from courses.planning.programs.format import files
from recommender.errors import Refused


@pytest.fixture
def api(plan, member, signed_in):
    client = signed_in(member)

    def call(method, path="", status=200, **body):
        send = getattr(client, method)
        response = send(f"/api/v1/me/plans/{plan.pk}/{path}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json()

    return call


@pytest.fixture
def put(plan, member):
    """`put("ART 101", 0)` plans it for the first term."""
    return lambda code, at, **more: placing.add(member, plan.pk, code, plan.terms[at].name, **more)


def courses(plan):
    checked = whole(Plan.objects.get(pk=plan.pk))
    return [c | {"at": at} for at, term in enumerate(checked["terms"]) for c in term["courses"]]


def layout(plan):
    return [(course["code"], course["at"]) for course in courses(plan)]


def problems(plan):
    return [f["kind"] for course in courses(plan) for f in course["findings"] if f["blocks"]]


def test_a_new_plan_has_what_is_left_of_four_years(catalogue, member, make_user, take):
    for code, term in (("ART 101", "Fall 2024"), ("ART 201", "Spring 2025")):
        take(member, Course.objects.find(code), term)
    assert len(plans.start(member).terms) == 6
    assert len(plans.start(make_user("new")).terms) == 8


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ({"grade": "F", "points": 0}, ["prerequisite"]),
        ({"grade": "W"}, ["prerequisite"]),
        ({"source": "placement", "term": None}, []),
        ({"source": "transfer", "term": None}, []),
    ],
)
def test_credit_from_elsewhere_is_held_and_a_failure_is_not(plan, member, take, put, fields, found):
    take(member, Course.objects.find("ART 101"), **fields)
    put("ART 201", 0)
    assert problems(plan) == found


def test_a_term_that_reaches_the_record_leaves_the_plan(plan, member, take, put, monkeypatch):
    put("ART 101", 0), put("BIO 101", 0), put("BIO 201", 1)
    monkeypatch.setattr("courses.planning.plans.sheets.latest_rank", lambda: plan.first)
    take(member, Course.objects.find("ART 101"), plan.terms[0].name)
    assert [course["code"] for course in whole(plan)["overdue"]] == ["BIO 101"]
    assert (layout(plan), problems(plan)) == ([("BIO 201", 0)], ["prerequisite"])


def test_the_button_plans_a_course_once_and_after_its_prerequisite(plan, member, put, signed_in):
    put("ART 101", 2)
    for _click in range(2):
        signed_in(member).post("/course/art201/plan/")
    assert layout(plan) == [("ART 101", 2), ("ART 201", 3)]


def test_repeated_and_variable_credit_courses_add_up_to_what_they_earn(api, put):
    put("ART 199", 0, credits=4), put("ART 199", 1, credits=4), put("ART 101", 0), put("ART 101", 1)
    assert api("get")["planned_credits"] == 6 + 3


def test_a_removed_course_comes_back_with_all_that_was_settled(plan, api, put):
    put("ART 101", 0), put("ART 201", 1)
    path = f"courses/{put('ART 301', 2).pk}/"
    assert "condition" in [finding["kind"] for finding in courses(plan)[2]["findings"]]
    before = api("patch", path, fixed=True, conditions={"consent of instructor": "waived"})
    assert "condition" not in [finding["kind"] for finding in courses(plan)[2]["findings"]]
    removed = api("delete", path)
    api("delete", path)
    api("post", "undo/", 400, version=before["version"])
    for _click in range(2):
        assert api("post", "undo/", version=removed["version"])["terms"] == before["terms"]


def test_a_new_catalogue_and_a_merge_wipe_no_plan_and_count_a_course_once(plan, put, load_courses):
    put("ART 101", 0), put("BIO 101", 0), put("BIO 201", 1)
    load_courses("courses", "code,title,credits", "ART 101,Drawing I,4", term="Fall 2025")
    assert courses(plan)[0]["credits"] == 4
    load_courses("equivalents", "code,equivalent", "ART 101,BIO 101")
    assert layout(plan) == [("ART 101", 0), ("BIO 101", 0), ("BIO 201", 1)]
    assert (set(problems(plan)), whole(plan)["planned_credits"]) == ({"twice"}, 8)


def test_completing_keeps_what_is_placed_and_can_be_undone(plan, member, api, put):
    placing.change(member, plan.pk, put("ART 201", 3).pk, fixed=True)
    put("BIO 101", 5)
    before = layout(plan)
    assert api("post", "complete/")["progress"]["met"]
    assert set(before) < set(layout(plan))
    assert [c["code"] for c in courses(plan) if c["suggested"]] == ["ART 101", "ART 301"]
    assert problems(plan) == []
    api("post", "complete/")
    api("post", "undo/")
    assert layout(plan) == before


def test_a_plan_that_cannot_be_completed_says_why_and_stays_as_it_is(plan, member, api, put):
    placing.change(member, plan.pk, put("ART 201", 0).pk, fixed=True)
    assert "ART 201" in api("post", "complete/", 400)["errors"][0]["detail"]
    assert layout(plan) == [("ART 201", 0)]


def test_an_edit_made_while_the_solver_runs_is_kept(plan, member, put, monkeypatch):
    solve, depth = completion.complete, len(connection.atomic_blocks)

    def interrupted(*arguments, **options):
        assert len(connection.atomic_blocks) == depth
        put("ART 101", 2)
        return solve(*arguments, **options)

    monkeypatch.setattr(completion, "complete", interrupted)
    completing.complete(member, plan.pk)
    assert (layout(plan)[0], len(layout(plan)), problems(plan)) == (("ART 101", 2), 3, [])


def test_a_switch_of_major_is_a_new_plan(plan, member, api, put, make_program, signed_in):
    put("ART 101", 0), put("ART 201", 1), put("ART 199", 1)
    biology = make_program("Biology", "ART 101", "BIO 201")
    assert api("get", f"what-if/?programs={biology.pk}")["carried"] == ["ART 101"]
    signed_in(member).post(f"/courses/plans/{plan.pk}/what-if/", {"programs": biology.pk})
    codes = {code for code, _at in layout(Plan.objects.get(name="Biology"))}
    assert codes == {"ART 101", "ART 199", "BIO 101", "BIO 201"}
    assert len(layout(plan)) == 3


def test_summers_can_be_added_and_no_term_is_dropped_with_its_courses(api):
    checked = api("patch", seasons=["fall", "spring", "summer"])
    summer = next(term["name"] for term in checked["terms"] if "Summer" in term["name"])
    api("post", "courses/", code="ART 101", term=summer)
    assert summer in api("patch", status=400, seasons=["fall", "spring"])["errors"][0]["detail"]


def test_there_is_always_one_main_plan(plan, member):
    copy = plans.copy(member, plan.pk)
    assert plans.copy(member, plan.pk) == copy
    plans.set_up(member, copy.pk, main=True)
    assert Plan.objects.get(main=True) == copy
    plans.delete(member, copy.pk)
    assert Plan.objects.get(main=True) == plan


def test_limits_refuse_and_write_nothing(plan, member, put, monkeypatch):
    monkeypatch.setattr(history, "MAX_COURSES", 1)
    monkeypatch.setattr(plans, "MAX_PLANS", 1)
    put("ART 101", 0)
    for too_much in (lambda: put("BIO 101", 0), lambda: plans.copy(member, plan.pk)):
        with pytest.raises(Refused, match="up to 1"):
            too_much()
    assert (layout(plan), Plan.objects.count()) == ([("ART 101", 0)], 1)


def test_bad_input_is_refused_and_changes_nothing(plan, member, api, put, signed_in):
    path, client = f"courses/{put('ART 199', 0).pk}/", signed_in(member)
    before = api("get")
    for bad in ("nan", "1e999", "5", "-1", "\0"):
        api("patch", path, 400, credits=bad)
        assert client.post(f"{plan.get_absolute_url()}{path}", {"credits": bad}).status_code == 400
    for bad in ({"code": "\0"}, {"code": "X" * 9999}, {"code": "ART 101", "term": "Fall 1999"}):
        api("post", "courses/", 400, **bad)
        assert client.post(f"{plan.get_absolute_url()}add/", bad).status_code == 400
    api("patch", path, 400, conditions={"\0": "met"})
    api("patch", f"courses/{10**30}/", 404, fixed=True)
    for bad in (
        {"max_credits": "nan"},
        {"seasons": []},
        {"last": "Fall 2099"},
        {"programs": [999]},
    ):
        api("patch", status=400, name="Changed", **bad)
    assert api("get") == before


def test_nobody_else_reaches_a_plan_not_even_staff(plan, staff, signed_in, put):
    planned, client = put("ART 101", 0), signed_in(staff)
    for path in ("", "print/", "settings/", "what-if/"):
        assert client.get(f"/courses/plans/{plan.pk}/{path}").status_code == 404
    for path in ("copy/", "delete/", "undo/", "complete/", f"courses/{planned.pk}/remove/"):
        assert client.post(f"/courses/plans/{plan.pk}/{path}").status_code == 404
    own = plans.start(staff)
    assert client.patch(f"/api/v1/me/plans/{own.pk}/courses/{planned.pk}/").status_code == 404
    assert personal_data.HOLDING.export(plan.person)[0]["courses"][0]["code"] == "ART 101"


def test_the_printed_plan_tells_of_grades_only_when_asked(plan, member, take, signed_in):
    take(member, Course.objects.find("ART 101"), grade="C-", points=1.67)
    take(member, Course.objects.find("BIO 101"), grade="F", points=0)
    plain, graded = (
        signed_in(member).get(f"/courses/plans/{plan.pk}/print/{query}").text
        for query in ("", "?grades=on")
    )
    for telling in (">C-<", "GPA", "BIO 101"):
        assert (telling in plain, telling in graded) == (False, True)


@pytest.mark.parametrize("root", ["/courses/plans/", "/api/v1/me/plans/"])
def test_a_check_takes_no_more_queries_for_more_courses(plan, member, put, signed_in, root):
    client = signed_in(member)

    def queries():
        client.get(f"{root}{plan.pk}/")
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"{root}{plan.pk}/").status_code == 200
        return len(made)

    put("ART 101", 0)
    few = queries()
    put("ART 201", 0), put("BIO 101", 1), put("BIO 201", 2), put("ART 199", 3)
    assert queries() == few <= 22


def test_a_plan_is_set_up_and_compared_without_javascript(plan, member, put, signed_in):
    Course.objects.filter(key="ART 101").update(title="<b>Drawing</b>")
    client, planned = signed_in(member), put("ART 101", 0)
    wanted = {"name": "<b>Quick</b>", "seasons": ["fall", "winter", "spring"], "max_credits": 2}
    wanted |= {"first": plan.terms[0].name, "last": plan.terms[2].name}
    page = client.post(f"/courses/plans/{plan.pk}/settings/", wanted, follow=True).text
    assert "Over your limit of 2 credits." in page
    assert "Winter" in page
    for path in ("", f"{plan.pk}/?open={planned.pk}", "compare/", f"{plan.pk}/what-if/"):
        page = client.get(f"/courses/plans/{path}").text
        assert "&lt;b&gt;Quick" in page
        assert "<b>Quick" not in page
        assert "<b>Drawing" not in page


def test_a_retake_is_a_problem_only_if_no_program_asks_for_a_better_grade(plan, member, put, take):
    take(member, Course.objects.find("BIO 101"), "Fall 2024", grade="D")
    put("BIO 101", 1)
    assert problems(plan) == ["taken"]
    strict = files.checked({"title": "Life", "min_grade": "C", "requirements": ["BIO 101"]})
    declaring.declare(member, writing.create(member, strict).pk)
    assert problems(plan) == []
