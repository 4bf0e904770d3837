import re
import shlex
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from recommender.errors import Forbidden, Refused
from recommender.flexrecs import actions, drafts, library
from recommender.models import ANONYMOUS, DOMAINS, Viewer
from recommender.serving import Query, recommend

MANUAL = Path(__file__).parents[3] / "docs/reference/workflows.md"
STAFF = Viewer(None, True)
BY_SIZE = """
name: %s
title: %s
steps: {out: {rename: items, columns: {size: score}}}
"""


def test_the_manuals_example_runs_as_written(alice, command, tmp_path, monkeypatch):
    file, script = re.findall(r"```(?:yaml|sh)\n(.*?)```", MANUAL.read_text(), re.DOTALL)[:2]
    monkeypatch.chdir(tmp_path)
    Path("kindred.yaml").write_text(file)
    _added, listed, sql, _rows = (command(*shlex.split(line)[1:]) for line in script.splitlines())
    assert listed[0] == ["name", "catalogue", "title"]
    assert ["kindred", "shop", "People who rate as you do"] in listed
    assert sql[0][0].startswith("WITH ")
    _header, row = command("recommend", "alice", "--catalogue=shop", "--method=workflow:kindred")
    assert (row[2], float(row[3])) == ("i5", pytest.approx(4.8720, abs=5e-5))
    assert row[4] == "2 ratings by people like you: about 4.9"
    with pytest.raises(CommandError, match="choose from: people, friends"):
        command("recommend", "--method=workflow:kindred", "--param=who=me")


def test_every_shipped_workflow_compiles_and_runs_on_an_empty_site(db):
    for domain in DOMAINS.values():
        for workflow in library.workflows(domain).values():
            drafts.check(domain, workflow)
            query = Query(domain.key, ANONYMOUS, people=[0], method=f"workflow:{workflow.name}")
            assert recommend(query)[0].cards == []


def test_a_member_gets_full_pages_of_what_they_have_not_joined(
    city, member, load, signed_in, django_assert_num_queries
):
    load("memberships", "user,item", *(f"{member.person.key},jazz{n}" for n in range(3)))
    client, path = signed_in(member), "/api/v1/catalogues/communities/recommendations/"
    for name in ("similar-tastes", "related-items", "similar-content"):
        answer = client.get(f"{path}?method=workflow:{name}&category=Music&limit=4").json()
        found = {card["item"] for card in answer["results"]}
        assert len(found) == 4, name
        assert found < {f"jazz{n}" for n in range(3, 8)}
    answer = client.get(f"{path}?method=workflow:similar-tastes&param.who=friends").json()
    assert (answer["results"], answer["too_few"]) == ([], True)
    assert client.get(f"{path}?method=workflow:similar-tastes&param.who=x").status_code == 400
    assert client.get(f"{path}?method=workflow:nothing").status_code == 404
    query = Query(
        "communities",
        ANONYMOUS,
        people=[member.person_id],
        method="workflow:related-items",
        limit=3,
    )
    # On PostgreSQL, four more set and lift the time limit.
    with django_assert_num_queries(6 if connection.vendor == "sqlite" else 10):
        recommend(query)


def test_an_item_is_a_subject_too(city, load, rebuild, command, client):
    load("communities", "item,title", "hike0,Moorland Ramblers", "new,Moorland Ramblers Juniors")
    rebuild()
    _header, *rows = command("related", "hike0", "--method=workflow:related-items")
    assert {row[2] for row in rows} == {f"hike{n}" for n in range(1, 8)}
    _header, row = command("related", "hike0", "--method=workflow:similar-content")
    assert row[2] == "new"
    path = "/api/v1/catalogues/communities/"
    assert (
        client.get(f"{path}related/?item=hike0&method=workflow:similar-tastes").status_code == 400
    )
    offered = {one["name"]: one for one in client.get(f"{path}workflows/").json()["results"]}
    assert offered["similar-tastes"]["parameters"][0]["options"]["people"] == "everyone"


def test_a_workflow_uses_another_with_its_reason(alice):
    steps = "{a: {use: similar-tastes, parameters: {alike: $by}}, out: {blend: {a: 1}}}"
    by = {"type": "choice", "label": "By", "options": {"choices": "c"}, "default": "choices"}
    result = alice.run(steps, "alice", parameters={"by": by})
    assert result.reason(result.rows[0]) == "Chosen by 4 people with tastes like yours"
    nodes = drafts.graph(alice.draft(steps, parameters={"by": by}))
    assert nodes == [("a", "use", []), ("out", "blend", ["a"])]


def test_staff_publish_versions_and_go_back(alice):
    first = actions.publish(STAFF, BY_SIZE % ("similar-tastes", "One"), "shop")
    for _twice in range(2):
        second = actions.publish(STAFF, BY_SIZE % ("similar-tastes", "Two"), "shop")
    assert (second.number, library.find(alice.domain, "similar-tastes").title) == (2, "Two")
    actions.restore(STAFF, first.pk)
    assert library.find(alice.domain, "similar-tastes").title == "One"
    assert library.find(DOMAINS["communities"], "similar-tastes").title != "One"
    actions.withdraw(STAFF, "shop", "similar-tastes")
    assert "alike" in library.find(alice.domain, "similar-tastes").parameters
    with pytest.raises(Forbidden):
        actions.publish(ANONYMOUS, BY_SIZE % ("mine", "Mine"))


def test_a_change_that_breaks_a_workflow_is_undone(alice):
    actions.publish(STAFF, BY_SIZE % ("big", "Big"), "shop")
    actions.publish(STAFF, "{name: user, title: User, steps: {out: {use: big}}}", "shop")
    with pytest.raises(Refused, match="would break “user”"):
        actions.withdraw(STAFF, "shop", "big")
    with pytest.raises(Refused, match="Step “out”"):
        actions.publish(STAFF, BY_SIZE.replace("size", "girth") % ("big", "Bad"), "shop")
    assert library.find(alice.domain, "big").title == "Big"
