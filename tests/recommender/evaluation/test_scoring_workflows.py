import random
from dataclasses import replace

import pytest

from recommender.builds import jobs
from recommender.errors import Refused
from recommender.evaluation.measuring import measure
from recommender.importing.actions import import_file
from recommender.models import DOMAINS, Job, domain_of

COUNTED = """
  all: {extend: people, with: likes}
  list: {recommend: items, against: all, compare: identity, aggregate: sum}"""


def draft(steps):
    return {"source": f"name: trial\ntitle: Trial\nsteps: {steps}"}


def scored(catalogue, steps, *others, split="random"):
    methods = ["draft", *others]
    found = measure(domain_of(catalogue), methods, split, 3, lambda n, of: None, draft(steps))
    return {row.method: row.value for row in found.rows if row.metric == "recall@3"}


@pytest.fixture
def noise(db):
    """Nothing here can be predicted, so only what sees the hidden rows can do well."""
    chance = random.Random(0)
    rows = [f"u{p},i{i}" for p in range(40) for i in chance.sample(range(100), 8)]
    import_file("noise", "interactions", "\n".join(["user,item", *rows]).encode())


def test_a_workflow_cannot_list_the_askers_hidden_items(noise):
    steps = "\n  list: {recommend: items, against: seeds, compare: identity}"
    assert scored("noise", steps) == {"draft": 0}


def test_sizes_leave_out_hidden_rows(noise):
    by_size = "\n  list: {recommend: items, against: items, compare: identity, value: size}"
    assert scored("noise", by_size) == scored("noise", COUNTED)


@pytest.mark.parametrize("split", ["random", "time"])
def test_a_model_step_is_fitted_on_the_same_rows_as_the_model_itself(films, split):
    found = scored("films", "{list: {model: item-knn}}", "item-knn", split=split)
    assert found["draft"] == pytest.approx(found["item-knn"], abs=0.01)
    assert found["draft"] > 0.3


def test_a_step_may_use_a_model_of_ratings(films):
    assert scored("films", "{list: {model: factors}}")["draft"] > 0.3


def test_scores_cannot_be_made_to_turn_on_one_persons_rating(films, monkeypatch):
    monkeypatch.setitem(DOMAINS, "films", replace(domain_of("films"), min_raters=5, scale=(1, 5)))
    steps = """
  low: {select: ratings, mine: true, where: [{column: rating, at-most: 1}]}
  list: {recommend: items, against: low, compare: identity}"""
    with pytest.raises(Refused, match="Step “low”: Offline scoring cannot read “rating”"):
        scored("films", steps)


def test_a_courses_stars_would_give_hidden_reviews_away(db):
    steps = "{list: {recommend: items, against: courses, compare: identity, value: stars}}"
    with pytest.raises(Refused, match="cannot read “stars”"):
        scored("courses", steps)


def test_staff_score_a_draft_against_a_workflow_and_a_model(clubs, staff, signed_in):
    client, rivals = signed_in(staff), ["workflow:related-items", "popular"]
    sent = {**draft(COUNTED), "do": "score", "method": rivals, "split": "random"}
    job = client.post("/staff/workflows/communities/", sent).context["job"]
    jobs.run(job.pk)

    ndcg = {
        row[0]: row[2:] for row in Job.objects.get(pk=job.pk).result["rows"] if row[1] == "ndcg@10"
    }
    assert ndcg["workflow:related-items"][1] > max(ndcg["popular"][2], ndcg["draft"][2])
    assert "nDCG: draft" in client.get(f"/staff/evaluation/{job.pk}/").text
