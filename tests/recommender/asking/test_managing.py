"""What a read-write key arranges: pins, links, workflows, experiments, evaluations and files."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from recommender.builds import jobs
from recommender.builds.actions import rebuild_and_wait
from recommender.flexrecs import actions as workflows
from recommender.models import Job
from recommender.serving import buffer

BIG = """
name: big
title: Best sellers
for: [item, person]
steps:
  every: {extend: items, with: likes}
  these: {extend: seeds, with: likes}
  list: {recommend: every, against: these, compare: jaccard, aggregate: sum}
reason: Sells with it
"""


def test_pins_come_first_whatever_the_boost_and_removals_stay_out(stock):
    shop = stock(a={}, b={"up": True}, c={}, d={})
    wanted = {"pinned": ["d"], "removed": ["c"]}

    assert shop.send("PUT", "curation/?item=a", wanted).json() == wanted
    assert (
        shop.send("PUT", "curation/?item=a", wanted | {"pinned": ["b", "absent"]}).status_code
        == 400
    )

    answer = shop.get("related/", item="a", boost=[{"filter": {"up": True}, "factor": 9}]).json()
    assert [each["item"] for each in answer["results"]] == ["d", "b"]
    assert answer["results"][0]["reason"] == "Our pick"


def test_links_are_added_all_or_none_listed_in_pages_and_deleted(stock):
    shop = stock(a={}, b={}, c={})
    ab, ac, bad = ({"source": "a", "target": key} for key in ("b", "c", "absent"))

    assert shop.send("POST", "links/", [ac, bad]).json()["errors"][0]["attr"] == "1.target"
    assert shop.send("POST", "links/", [ab, ac, ab]).json()["created"] == 2
    page = shop.get("links/", source="a", limit=1).json()
    assert page["results"] + shop.client.get(page["next"]).json()["results"] == [ab, ac]

    shop.send("DELETE", "links/?source=a&target=b")
    rebuild_and_wait("shop", ["related", "links"])

    first = shop.get("related/", item="a", measure="links").json()["results"][0]
    assert (first["item"], first["reason"]) == ("c", "Linked from here")
    assert shop.get("links/").json()["results"] == [ac]


def test_own_workflow_runs_until_it_is_withdrawn(shop, monkeypatch):
    monkeypatch.setattr(workflows, "MAX_PUBLISHED", 1)
    texts = (BIG, BIG + "#", BIG.replace("big", "more"), BIG.replace("likes", "transcripts"))

    answers = [shop.send("POST", "workflows/", {"source": text}).status_code for text in texts]

    assert answers == [201, 201, 400, 400]
    found = shop.keys("related/", item="toy0", method="workflow:big", filter={"price": {"gt": 5}})
    assert sorted(found) == ["toy6", "toy7"]
    shop.send("DELETE", "workflows/big/")
    assert shop.get("related/", item="toy0", method="workflow:big").status_code == 404


@pytest.mark.parametrize(
    ("surface", "arms", "path", "about"),
    [
        ("related", ["l2", "workflow:last"], "related/", {"item": "tea0"}),
        ("personal", ["ease", "workflow:last"], "recommendations/", {}),
    ],
)
def test_feedback_after_clicks_decides_an_experiment(shop, reader, surface, arms, path, about):
    assert shop.send("POST", "workflows/", {"source": LAST}).status_code == 201
    started = shop.send("POST", "experiments/", {"surface": surface, "arms": arms}).json()
    its, bought = f"experiments/{started['id']}/", []
    assert shop.send("PUT", f"{its}default/").status_code == 400

    for user in (f"tent-fan{n}" for n in range(30)):
        results = reader.get(path, **about, user=user, limit=4).json()["results"]
        card = next(each for each in results if each["reason"] == "Clearance")
        reader.send("POST", "clicks/", {"token": card["token"]})
        bought.append({"user": user, "item": card["item"], "kind": "buy"})
    # Another process takes the feedback, so nothing may be waiting in this one.
    buffer._waiting.clear()
    bought[0]["kind"] = "dismiss"
    assert shop.send("POST", "feedback/", bought).status_code < 300
    buffer.flush()

    results = shop.get(f"{its}results/").json()
    assert [(arm["clicks"], arm["joins"]) for arm in results["arms"]] == [(0, 0), (30, 29)]
    assert shop.send("PUT", f"{its}default/").json()["adopted"] == "workflow:last"
    assert shop.get(path, **about, user="nobody").json()["results"][0]["reason"] == "Clearance"
    assert shop.keys("recommendations/", basket=["tea0"], limit=1)[0].startswith("tea")


LAST = """
name: last
title: Clearance
for: [item, person]
steps:
  toys: {select: items, where: [{column: key, in: [toy0, toy1, toy2]}]}
  list: {recommend: toys, against: toys, compare: identity}
reason: Clearance
"""


def test_workflow_is_compiled_outside_the_write_lock(stock, monkeypatch):
    shop, depths = stock(a={}), []
    monkeypatch.setattr(
        "recommender.flexrecs.drafts.check", lambda *_: depths.append(len(connection.savepoint_ids))
    )

    assert shop.send("POST", "workflows/", {"source": LAST}).status_code == 201
    assert depths == [len(connection.savepoint_ids)]


def test_evaluation_neither_waits_for_the_sites_nor_delays_it(shop, staff, signed_in):
    sites = signed_in(staff).post("/api/v1/evaluations/", {"catalogue": "communities"})
    started = shop.send("POST", "evaluations/", {"methods": ["popular"]}).json()
    jobs.run(started["id"])

    (listed,) = shop.get("evaluations/").json()
    assert (sites.status_code, listed["state"]) == (202, "done")
    assert {row["method"] for row in listed["results"]} == {"popular"}


def test_file_is_previewed_confirmed_and_exported(stock):
    shop = stock(a={})
    file = SimpleUploadedFile("links.csv", b"source,target\na,b\n")

    sent = shop.client.post(
        shop.base + "imports/", {"kind": "links", "file": file, "dry_run": True}
    )
    assert (sent.json()["state"], shop.get("links/").json()["results"]) == ("ready", [])
    shop.send("POST", f"imports/{sent.json()['id']}/confirm/")
    jobs.run(Job.objects.imports().get().pk)

    assert shop.get("exports/links/").getvalue().split() == [b"source,target", b"a,b"]
