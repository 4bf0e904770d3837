"""What sending, deleting and erasing do to a catalogue's answers."""

import pytest

from recommender.builds import jobs
from recommender.builds.prune import prune
from recommender.models import Catalogue, Item, Part, Person


@pytest.fixture
def camp(shop):
    """Tents go with stoves. Socks are the most popular."""
    shop.send("items", *({"item": key, "category": "Camp"} for key in ("tent", "lamp")))
    shop.chose(
        a="tent stove", b="tent stove", c="tent stove socks", d="socks", e="socks", f="socks"
    )
    return shop


@pytest.fixture
def work(tuned_once):
    def run():
        catalogue = Catalogue.objects.get(key="shop")
        jobs.run_here(catalogue, lambda: not catalogue.jobs.unfinished().exists())
        prune(catalogue)

    return run


def test_feedback_shapes_the_next_list_before_any_build(camp):
    assert camp.results("recommendations", "item", user="new")[0] == "socks"

    camp.chose(new="tent")

    cards = camp.results("recommendations", user="new")
    assert [card["item"] for card in cards] == ["stove", "lamp", "socks"]
    assert cards[0]["reason"] == "Because you chose tent"
    first = camp.results("related", item="tent")[0]
    assert (first["item"], first["reason"]) == ("stove", "3 people chose both")
    assert first["score"] == pytest.approx(3 / (4 * 3) ** 0.5)


def test_items_that_are_newer_than_the_build_have_lists_too(camp, work):
    camp.post("builds")
    work()

    camp.chose(g="pen ink", h="pen ink", new="pen")

    assert camp.results("recommendations", "item", user="new")[0] == "ink"
    assert camp.results("related", "item", item="pen")[0] == "ink"


def test_build_is_published_only_with_its_last_part_even_if_another_took_that_over(camp, work):
    first = camp.post("builds").json()
    assert (first["state"], camp.post("builds").json()["id"]) == ("queued", first["id"])
    related = Part.objects.filter(name="related", state="published")
    jobs.run_here(Catalogue.objects.get(key="shop"), related.exists)

    second = camp.post("builds").json()
    assert camp.get(f"builds/{first['id']}").json()["state"] == "running"
    work()

    assert camp.results("builds", "id") == [second["id"], first["id"]]
    assert camp.results("builds", "state") == ["published", "published"]
    assert camp.get(f"builds/{10**30}").status_code == 404


def test_erased_person_is_gone_at_once_leaves_the_builds_and_cannot_be_sent_again(camp, work):
    before = camp.post("builds").json()["id"]
    work()
    pk = Person.objects.get(key="c").pk

    assert [camp.delete("people", user="c").status_code for _ in range(2)] == [204, 204]

    assert camp.delete("people").status_code == 400
    assert camp.results("people", user="c") == camp.results("feedback", user="c") == []
    lists = [camp.results("recommendations", "item", user=key) for key in ("c", "stranger")]
    assert lists[0] == lists[1]
    assert Item.objects.get(key="tent").size == 2
    assert camp.chose(c="tent", d="tent") == {"created": 1, "left_out": 1}
    work()
    assert not Part.objects.filter(build=before).exclude(files={}).exists()
    assert not Person.objects.filter(pk=pk).exists()
    assert camp.results("related", "reason", item="tent")[0] == "2 people chose both"


def test_hidden_or_deleted_item_leaves_every_list_at_once(camp, work):
    camp.post("builds")
    work()

    camp.send("items", {"item": "stove", "hidden": True})
    assert camp.delete("items", item=["socks", "unknown"]).status_code == 204

    assert camp.results("related", "item", item="tent") == ["lamp"]
    assert set(camp.results("recommendations", "item", user="d")) == {"tent", "lamp"}


def test_slip_in_a_deletion_does_not_widen_it(camp):
    for slip in ({"item": ""}, {"itme": "tent"}, {"item": ["tent", "socks"]}):
        assert camp.delete("feedback", user="c", **slip).status_code == 400
    camp.delete("feedback", user="c", kind="buy")
    camp.delete("feedback", user="c", item="tent")

    assert sorted(camp.results("feedback", "item", user="c")) == ["socks", "stove"]
