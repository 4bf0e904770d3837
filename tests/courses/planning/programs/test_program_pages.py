import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.planning.programs import declared
from courses.planning.programs.actions import declaring
from courses.planning.programs.models import Program

BASE = "/courses/programs/"
JSON = {"content_type": "application/json"}


@pytest.fixture
def ann(make_user):
    return make_user("ann")


def test_declaring_twice_counts_once_and_fills_only_an_empty_major(ann, signed_in, program):
    art, law = (program("total_credits: 3", title=title) for title in ("Art", "Law"))
    for each in (program("total_credits: 3", kind="minor", title="Latin"), art, art, law):
        signed_in(ann).post(f"{BASE}{each.pk}/declare/")
    ann.person.refresh_from_db()
    assert [each.title for each in declared.of(ann.person_id)] == ["Art", "Law", "Latin"]
    assert ann.person.attributes["major"] == "Art"


def test_progress_shows_gaps_in_a_fixed_number_of_queries(
    ann, signed_in, program, make_course, take
):
    client, queries = signed_in(ann), []
    for subject in ("ART", "LAW"):
        take(ann, make_course(f"{subject} 101"))
        make_course(f"{subject} 410")
        rules = f"all: [{subject} 101]", f"name: <b>Upper, credits: 6, from: {subject} 4xx"
        declaring.declare(ann, program(*rules).pk)
        client.get(BASE)
        with CaptureQueriesContext(connection) as made:
            page = client.get(BASE).text
        queries.append(len(made))
    assert queries[0] == queries[1]
    assert all(words in page for words in ("6 credits to go", "LAW 410", "&lt;b&gt;Upper"))


def test_a_student_writes_a_program_with_forms_alone(ann, signed_in, make_course, take):
    take(ann, make_course("CS 410"))
    client = signed_in(ann)
    for _click in range(2):
        client.post(f"{BASE}new/", {"title": "Mine", "kind": "minor"})
    here = Program.objects.get(owner=ann.person).get_absolute_url()
    upper = {"name": "Upper", "credits": 6, "subject": "CS", "level": "400", "but": "CS 499"}
    for _click in range(2):
        client.post(f"{here}requirement/?kind=credits", upper)
    assert (
        client.post(f"{here}requirement/?kind=credits", upper | {"level": "x"}).status_code == 400
    )
    assert "3 credits to go" in client.get(here).text
    (given,) = Program.objects.get().read().requirements
    assert f"?mark={given.mark}" in client.get(f"{here}edit/").text
    assert (
        client.get(f"{here}requirement/?mark={given.mark}").context["form"]["but"].value()
        == "CS 499"
    )
    client.post(f"{here}requirement/?mark={given.mark}", upper | {"credits": 3})
    client.post(f"{here}requirement/?kind=all", {"name": "Core", "courses": "CS 1\r\nCS 2, CS 3"})
    first, second = Program.objects.get().read().requirements
    assert (first.credits, second.all) == (3, ["CS 1", "CS 2", "CS 3"])
    for _click in range(2):
        client.post(f"{here}requirement/remove/", {"mark": first.mark})
    assert Program.objects.get().read().requirements == [second]


def test_a_students_own_program_is_hidden_even_from_staff(ann, staff, signed_in, program, client):
    own = program("check: Ask", title="Zanzibar", owner=ann)
    pages = (own.get_absolute_url() + end for end in ("", "download/", "yaml/", "options/0/"))
    for path in (*pages, f"/api/v1/programs/{own.pk}/", f"/api/v1/me/programs/{own.pk}/"):
        assert signed_in(staff).get(path).status_code == 404
    for path in (f"{BASE}all/", "/staff/programs/", "/api/v1/programs/"):
        assert "Zanzibar" not in signed_in(staff).get(path).text + client.get(path).text
    assert "Zanzibar" in signed_in(ann).get(f"{BASE}all/").text


def test_only_staff_change_the_campuss_programs_but_anyone_copies(ann, signed_in, program):
    client, art = signed_in(ann), program("check: Ask", title="Art")
    body = {"text": "title: Art\nrequirements: []", "official": True}
    assert client.post("/api/v1/programs/", body, **JSON).status_code == 403
    assert client.put(f"/api/v1/programs/{art.pk}/", body, **JSON).status_code == 403
    assert client.post(f"{BASE}{art.pk}/remove/").status_code == 403
    copy = client.post(f"/api/v1/programs/{art.pk}/copy/").json()
    assert client.put(f"/api/v1/programs/{copy['id']}/", body, **JSON).json()["own"]


def test_the_editor_checks_without_saving_and_keeps_a_rivals_change(staff, signed_in, program):
    client, art = signed_in(staff), program("check: Ask", title="Art")
    url, text = f"{BASE}{art.pk}/yaml/", "title: Art\nrequirements:\n- all: [ART %s]"
    checked = client.post(url, {"text": text % 1}, headers={"HX-Request": "true"})
    assert "not in the catalogue: ART 1" in checked.text
    for number, status in ((2, 302), (2, 302), (3, 400)):
        sent = {"text": text % number, "version": art.version, "save": ""}
        assert client.post(url, sent).status_code == status
    assert "ART 2" in client.get(f"{BASE}{art.pk}/download/").text


def test_the_api_declares_ticks_and_reports(ann, signed_in, make_course, take):
    take(ann, make_course("CS 101"))
    make_course("CS 102")
    client = signed_in(ann)
    rules = [{"name": "Core", "choose": 2, "from": "CS 1xx"}, {"check": "Ask"}]
    made = client.post(
        "/api/v1/programs/", {"definition": {"title": "T", "requirements": rules}}, **JSON
    )
    mine = f"/api/v1/me/programs/{made.json()['id']}/"
    mark = client.get(mine).json()["programs"][0]["requirements"][1]["mark"]
    assert client.put(f"{mine}ticks/{mark}/").status_code == 400
    client.put(mine)
    client.put(f"{mine}ticks/{mark}/")
    found = client.get("/api/v1/me/programs/").json()
    core, ask = found["programs"][0]["requirements"]
    assert (core["missing"], core["options"], ask["state"]) == (1, ["CS 102"], "done")
    assert found["courses"][0]["toward"][0]["requirement"] == "Core"
    assert client.get(f"/api/v1/programs/{10**30}/").status_code == 404
    assert client.post("/api/v1/programs/check/", {}, **JSON).status_code == 400
