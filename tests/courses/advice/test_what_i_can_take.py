import pytest

from courses.advice.screening import coming_terms
from courses.catalogue.models import Course

OPEN = {"CS 200", "CS 210", "DANC 100", "DANC 110"}


def causes(student, code, **query):
    found = student.call("get", "why/", code=code, **query)["causes"]
    return {cause["kind"]: cause["text"] for cause in found}


def test_every_list_leaves_out_what_is_taken_or_lacks_a_prerequisite(ann, command):
    assert ann.advice(fallback=True).keys() == OPEN
    rows = command("recommend", ann.user.person.key, "--catalogue", "courses")
    assert {row[2] for row in rows[1:]} == OPEN
    results = ann.client.get("/api/v1/catalogues/courses/recommendations/").json()["results"]
    assert {card["item"] for card in results} == OPEN


def test_a_strategy_goes_on_with_fallbacks_unless_i_pick_its_group(ann, command):
    asked = ("recommend", ann.user.person.key, "--catalogue", "courses", "--method")
    assert {row[2] for row in command(*asked, "workflow:similar-grades")[1:]} == OPEN
    assert command(*asked, "workflow:similar-grades", "--param", "who=same_major")[1:] == []


def test_what_cannot_be_checked_stays_in_flagged(ann, make_course):
    make_course("CS 400", prerequisites="OLD 1")
    notes = {c["code"]: [n["kind"] for n in c["notes"]] for c in ann.call("get")["results"]}
    assert "condition" in notes["CS 210"]
    assert "prerequisite" in notes["CS 400"]


def test_a_failed_course_is_no_prerequisite(enrol):
    student = enrol("bea", grades=())
    student.took("CS 100", 0, grade="F")
    assert "CS 200" not in student.advice(fallback=True)


def test_a_failed_course_is_advised_again_if_my_degree_needs_it_but_not_to_a_friend(
    ann, degree, enrol
):
    for code in ("CS 200", "CS 210"):
        ann.took(code, 0, grade="F")
    assert ann.advice(fallback=True).keys() == {"CS 200", "DANC 100", "DANC 110"}
    assert "ranked" in causes(ann, "CS 200")
    bob = enrol("bob")
    bob.befriend(ann)
    ann.call("patch", "sharing/", view=True)
    assert "CS 200" not in bob.advice(fallback=True, friend=ann.id)
    ann.call("put", "dismissed/cs200/", 204)
    assert "CS 200" not in ann.advice(fallback=True)


def test_an_excluded_course_and_one_of_another_season_are_left_out(ann, make_course):
    soon, later = coming_terms()[:2]
    make_course("CS 101", exclusions=["CS 100"])
    make_course("CS 102", seasons=[later.season])
    assert ann.advice(fallback=True).keys() == OPEN
    assert causes(ann, "cs102") == {"not_offered": f"Not offered in {soon}."}
    assert ann.advice(fallback=True, term=later.name).keys() == OPEN | {"CS 102"}
    assert {"CS 101", "CS 102", "CS 300"} < ann.advice(fallback=True, later=True).keys()


def test_a_clash_with_my_schedule_is_left_out_on_request(ann, load_courses):
    rows = ["CS 200,1,M,09:00,10:00", "DANC 100,2,M,09:30,10:30", "DANC 110,3,T,09:00,10:00"]
    header = "code,section_id,days,start_time,end_time"
    load_courses("sections", header, *rows, term=coming_terms()[0].name)
    ann.client.post("/course/CS-200/shop/")
    assert "DANC 100" in ann.advice(fallback=True)
    assert ann.advice(fallback=True, fits=True, subject="DANC").keys() == {"DANC 110"}
    assert "schedule" in causes(ann, "DANC 100", fits=True)
    assert "DANC 100" in ann.advice(fallback=True, fits=True, term=coming_terms()[1].name)


def test_pages_are_full_and_neither_repeat_nor_skip(ann, make_course):
    for number in range(70):
        make_course(f"ART {100 + number}", prerequisites="CS 300" if number < 60 else None)
    pages, address = [], "/api/v1/me/advice/?limit=4"
    while address:
        answer = ann.client.get(address).json()
        pages.append([card["code"] for card in answer["results"]])
        address = answer["next"]
    assert [len(page) for page in pages] == [4, 4, 4, 2]
    assert {c for page in pages for c in page} == OPEN | {f"ART {n}" for n in range(160, 170)}


@pytest.mark.parametrize(
    ("code", "query", "expected"),
    [
        ("CS 100", {}, {"taken": "It is already in your record."}),
        ("CS 300", {}, {"prerequisite": "Needs CS 200 first."}),
        ("CS 200", {"subject": "DANC"}, {"filtered": "Your subject filter leaves it out."}),
    ],
)
def test_i_can_ask_why_a_course_is_missing(ann, code, query, expected):
    assert causes(ann, code, **query) == expected


def test_asking_tells_a_rank_but_not_how_few_took_a_course(ann, juniors):
    assert causes(ann, "DANC 100")["ranked"].startswith("It is ranked 1st. Taken by 5 students")
    before = causes(ann, "DANC 110")["unscored"]
    for peer in juniors[:4]:
        peer.took("DANC 110")
    assert causes(ann, "DANC 110")["unscored"] == before


def test_not_interested_can_be_undone(ann):
    ann.call("put", "dismissed/danc100/", 204)
    assert "DANC 100" not in ann.advice(fallback=True)
    assert "dismissed" in causes(ann, "DANC 100")
    assert ann.call("get", "dismissed/") == [{"code": "DANC 100", "title": "Tango"}]
    ann.client.post(f"{Course.objects.find('DANC 100').get_absolute_url()}undismiss/")
    assert "DANC 100" in ann.advice(fallback=True)
