import pytest
from django.db import connection

from recommender.models import Feedback, Item, domain_of
from recommender.sql import Among


def bought_by(user):
    return set(Feedback.objects.filter(person__key=user).values_list("item__key", flat=True))


def test_basket_leads_to_its_own_aisle_on_every_page(reader):
    basket = ["tent0", "tent1", "never-sent"]

    first = reader.get("recommendations/", basket=basket, limit=3).json()
    second = reader.client.get(first["next"]).json()

    results = first["results"] + second["results"]
    assert {each["item"] for each in results} == {f"tent{n}" for n in range(2, 8)}
    assert results[0]["reason"].startswith("Because you chose Fine tent")


def test_basket_adds_to_a_persons_history(reader):
    found = reader.keys("recommendations/", user="tea-fan0", basket=["toy0", "toy1"], limit=10)

    assert {key[:3] for key in found} == {"tea", "toy"}
    assert not {"toy0", "toy1", *bought_by("tea-fan0")} & set(found)


def test_ranking_returns_every_visible_item_and_names_the_rest(reader, stock):
    stock(brandnew={})
    Item.objects.filter(key="toy1").update(visibility="private")
    bought = bought_by("tea-fan0")
    had, fresh = min(bought), min({f"tea{n}" for n in range(8)} - bought)
    items = [had, "brandnew", "toy0", "toy1", "absent", fresh, "toy0"]

    body = reader.send("POST", "rankings/", {"user": "tea-fan0", "items": items}).json()

    assert [each["item"] for each in body["results"]] == [fresh, "toy0", "brandnew", had]
    assert body["results"][0]["reason"].startswith("Because you chose")
    assert body["results"][-1]["reason"] == "You have chosen this already"
    assert (body["left_out"], body["next"]) == (["toy1", "absent"], None)


def test_ranking_for_a_basket_takes_filters_and_boosts(reader):
    asked = {"basket": ["toy0"], "items": ["tea1", "tea7", "toy1"], "filter": {"price": 1}}
    boost = [{"filter": {"aisle": "tea"}, "factor": 3}]

    usual, boosted, empty = (
        [each["item"] for each in reader.send("POST", "rankings/", body).json()["results"]]
        for body in (asked, asked | {"boost": boost}, {"items": []})
    )

    assert (usual, boosted, empty) == (["toy1", "tea1"], ["tea1", "toy1"], [])


def test_similar_people_share_choices_as_of_now(reader, client):
    best, second = reader.get("similar-people/", user="tea-fan0", limit=2).json()["results"]
    assert best["shared"] == len(bought_by(best["user"]) & bought_by("tea-fan0")) >= 3

    Feedback.objects.filter(person__key=best["user"]).delete()

    assert reader.get("similar-people/", user="tea-fan0", limit=1).json()["results"] == [second]
    assert reader.get("similar-people/", user="nobody").json()["results"] == []
    assert client.get("/api/v1/catalogues/communities/similar-people/?user=a").status_code == 401


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans from statistics")
def test_a_few_items_are_found_without_walking_the_catalogue(stock):
    stock(a={})

    plan = domain_of("shop").listed().filter(pk__in=Among([1, 2])).explain()

    assert "recommender_item USING INTEGER PRIMARY KEY" in plan
