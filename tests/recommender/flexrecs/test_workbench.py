from itertools import combinations

import pytest
from django.utils.html import escape

from recommender.flexrecs import drafts, library
from recommender.models import Job, WorkflowVersion
from recommender.views.diagrams import diagram

NEW, API = "/staff/workflows/shop/", "/api/v1/workbench/shop/"
TEXT = """name: best
title: %s
steps:
  everyone: {extend: people, with: ratings, value: rating}
  list: {recommend: items, against: everyone, compare: identity}
"""


@pytest.fixture
def designer(alice, staff, signed_in):
    return signed_in(staff)


def post(client, path, **sent):
    return client.post(API + path, sent, content_type="application/json")


def test_only_staff_come_in(alice, make_user, signed_in):
    client = signed_in(make_user("ann"))
    for path in ("/staff/workflows/", NEW, f"{NEW}related-items/history/", f"{API}relations/"):
        assert client.get(path).status_code == 403
    assert client.post(NEW, {"source": TEXT % "A", "do": "publish"}).status_code == 403
    assert post(client, "try/", source=TEXT % "A", run=True).status_code == 403


@pytest.mark.parametrize("do", ["check", "run", "publish", "score"])
def test_a_fault_names_its_step_and_the_text_is_kept(designer, do):
    text = (TEXT % "</textarea>").replace("value: rating", "value: stars")
    page = designer.post(NEW, {"source": text, "do": do, "split": "random"}).text
    assert "Step “everyone”: There is no column “stars”" in page
    assert escape(text) in page
    assert not WorkflowVersion.objects.exists()
    assert not Job.objects.evaluations().exists()


@pytest.mark.parametrize("text", ["", "\x00", "[", "a" * 30_000, TEXT % '"\\ud800"'], ids=range(5))
def test_nonsense_is_refused(designer, text):
    assert designer.post(NEW, {"source": text, "do": "publish"}).status_code == 400


def test_a_preview_shows_figures_of_items_and_no_rows_of_people(designer):
    trial = post(designer, "try/", source=TEXT % "Best", run=True).json()["trial"]
    assert (trial["items"][0]["key"], trial["items"][0]["score"]) == ("i4", pytest.approx(3.4))
    assert trial["steps"]["everyone"]["rows"] == []
    page = designer.post(NEW, {"source": TEXT % "Best", "do": "run"}).text
    assert "5 items in" in page
    assert "<td>3.400</td>" in page


def test_a_copy_runs_for_an_item_with_the_chosen_parameters(designer, alice):
    alice.load("interactions", "user,item", "a,x", "b,x", "a,y", "b,y", "c,y", "d,y")
    text = designer.get(NEW, {"copy": "related-items"}).context["source"]
    assert "name: related-items-copy\n" in text
    sent = {"source": text, "do": "run", "item": "x", "param.measure": "jaccard"}
    found = designer.post(NEW, sent, headers={"HX-Request": "true"}).context["found"]
    assert {row.key: row.score for row in found.trial.items}["y"] == 2 / 4
    assert "give the key of one" in designer.post(NEW, sent | {"item": "\x00"}).text


def test_a_second_editor_sees_the_first_ones_change_before_replacing_it(designer, alice):
    designer.post(NEW, {"source": TEXT % "First", "do": "publish"})
    opened = {"revision": designer.get(f"{NEW}best/").context["revision"], "do": "publish"}
    for _twice in range(2):
        assert designer.post(NEW, opened | {"source": TEXT % "Hers"}).status_code == 302

    refused = designer.post(NEW, opened | {"source": TEXT % "His"})
    assert "<del>-title: Hers</del><ins>+title: His</ins>" in refused.text
    assert library.find(alice.domain, "best").title == "Hers"

    designer.post(NEW, opened | {"source": TEXT % "His", "revision": refused.context["revision"]})
    assert library.find(alice.domain, "best").title == "His"
    assert WorkflowVersion.objects.count() == 3


def test_a_new_workflow_does_not_take_a_used_name_unasked(designer):
    text = (TEXT % "Mine").replace("best", "similar-tastes")
    assert post(designer, "workflows/", source=text).status_code == 400


def test_going_back_and_withdrawing_need_the_current_revision(designer, alice):
    first = post(designer, "workflows/", source=TEXT % "First").json()
    second = post(designer, "workflows/", source=TEXT % "Next", revision=first["revision"]).json()
    assert "+title: Next" in second["versions"][0]["difference"]
    back, out = f"workflows/best/restore/{first['versions'][0]['id']}/", "workflows/best/withdraw/"
    assert post(designer, back, revision=first["revision"]).status_code == 400
    assert post(designer, back, revision=second["revision"]).json()["source"] == TEXT % "First"

    assert post(designer, out, revision=second["revision"]).status_code == 400
    designer.post(f"{NEW}best/withdraw/", {"revision": first["revision"]})
    assert "best" not in library.workflows(alice.domain)
    assert "Withdrawn" in designer.get("/staff/workflows/").text
    assert "Go back to version 2" in designer.get(f"{NEW}best/history/").text
    stale = post(designer, "workflows/", source=TEXT % "Late", revision=first["revision"])
    assert "withdrawn meanwhile" in stale.text


def test_the_editor_takes_a_fixed_number_of_queries(designer, django_assert_max_num_queries):
    designer.get(NEW)
    with django_assert_max_num_queries(12):
        designer.get(f"{NEW}similar-tastes/")


def test_in_a_diagram_inputs_lie_above_and_no_boxes_overlap(alice):
    boxes = diagram(drafts.graph(library.find(alice.domain, "similar-tastes"))).boxes
    top = {box.node.name: box.y for box in boxes}
    assert all(top[source] < box.y for box in boxes for source in box.node.inputs)
    for a, b in combinations(boxes, 2):
        assert a.y != b.y or a.x + a.width < b.x or b.x + b.width < a.x
