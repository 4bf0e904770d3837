from django.db import connection
from django.test.utils import CaptureQueriesContext

PAGE = "/courses/advice/"
LIVE = {"HX-Request": "true", "HX-Target": "results"}
STRATEGY = """
name: small-classes
title: Off the beaten track
catalogue: courses
parameters:
  lowest: {type: number, label: Lowest level, min: 100, max: 400, step: 100, default: 200}
  field: {type: choice, label: Field, options: {CS: computing, DANC: dance}, default: CS}
  anywhere: {type: boolean, label: Mind the field, default: true}
steps:
  these:
    select: courses
    where: [{column: level, at-least: $lowest}, {column: subject, is: $field, when: $anywhere}]
  list: {recommend: items, against: these, compare: identity, value: level}
reason: "Advanced {field}"
"""


def test_a_new_file_appears_in_the_menu_with_its_controls(ann, command, tmp_path):
    (path := tmp_path / "small.yaml").write_text(STRATEGY)
    command("workflow", "add", str(path))
    assert '<option value="small-classes">Off the beaten track' in ann.client.get(PAGE).text
    page = ann.client.get(PAGE, {"workflow": "small-classes"}).text
    assert 'name="param.lowest" type="range" min="100" max="400" step="100" value="200"' in page
    assert '<option value="DANC">Dance' in page
    assert 'name="param.anywhere"' in page
    assert "Advanced computing" in page
    assert ann.advice("small-classes", _lowest=100, _field="DANC") == dict.fromkeys(
        ["DANC 100", "DANC 110"], "Advanced dance"
    )


def test_changing_the_strategy_keeps_the_choices_that_still_apply(ann):
    form = {"shown": "blend ", "param.who": "same_year", "param.taste": "9"}
    response = ann.client.get(PAGE, form | {"workflow": "similar-grades"}, headers=LIVE)
    assert response["HX-Replace-Url"] == f"{PAGE}?workflow=similar-grades&param.who=same_year"
    assert 'name="param.by"' in response.text
    same = ann.client.get(PAGE, form | {"workflow": "blend"}, headers=LIVE)
    assert "param-taste" not in same.text


def test_each_subject_starts_with_the_choice_kept_for_it(ann):
    kept = "workflow=similar-grades&param.who=same_major&subject=CS"
    ann.client.post(f"{PAGE}presets/", {"query": f"{kept}&level=200"})
    assert ann.call("get", subject="CS")["query"] == kept
    assert ann.call("get", subject="DANC")["query"] == "workflow=blend&subject=DANC"
    assert ann.call("get", subject="CS", workflow="friends")["query"].startswith("workflow=friends")
    turned = ann.client.get(PAGE, {"shown": "blend danc", "workflow": "blend", "subject": "CS"})
    assert turned["Location"] == f"{PAGE}?{kept}"
    ann.call("post", "presets/", 400, query="subject=NONE")


def test_a_preset_is_saved_once_and_is_its_owners_alone(ann, enrol):
    for weight in (1, 2):
        saved = ann.call("post", "presets/", 201, name="<b>Easy", query=f"param.need={weight}")
    assert [each["query"] for each in ann.call("get", "presets/")] == [
        "workflow=blend&param.need=2"
    ]
    assert "&lt;b&gt;Easy" in ann.client.get(PAGE).text
    enrol("bob").call("delete", f"presets/{saved['id']}/", 204)
    assert "&lt;b&gt;Easy" in ann.client.get(f"{PAGE}settings/").text
    ann.call("delete", f"presets/{saved['id']}/", 204)
    assert ann.call("get", "presets/") == []
    ann.call("post", "presets/", 400, name="Wrong", query="param.need=99")


def test_more_courses_take_no_more_queries(ann, juniors, degree, make_course):
    def queries():
        ann.client.get(PAGE)
        with CaptureQueriesContext(connection) as counted:
            ann.client.get(PAGE)
        return len(counted)

    counts = []
    for subject in ("ART", "MUS"):
        for number in range(12):
            make_course(f"{subject} {100 + number}")
        counts.append(queries())
    # On PostgreSQL, four more set and lift the time limit.
    assert counts[0] == counts[1] <= (50 if connection.vendor == "sqlite" else 54)
