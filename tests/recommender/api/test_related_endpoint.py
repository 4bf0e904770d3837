import pytest
from django.core.management import call_command

RELATED = "/api/v1/catalogues/communities/related/"


def test_visitor_needs_no_key(town, client):
    answer = client.get(RELATED, {"item": "wine", "limit": 1}).json()

    assert set(answer) == {"list", "build", "results", "next"}
    (first,) = answer["results"]
    assert first.pop("token").startswith(answer["list"])
    assert first == {
        "item": "cheese",
        "title": "Cheese Lovers",
        "url": "/c/cheese/",
        "score": pytest.approx(0.7745967),
        "reason": "6 members are in both",
        "source": "computed",
    }
    assert client.get(first["url"]).status_code == 200


def test_next_walks_the_whole_list_of_one_build(town, client, grid):
    answer = client.get(RELATED, {"item": "wine", "limit": 4}).json()
    last = client.get(answer["next"]).json()

    assert f"build={answer['build']}" in answer["next"]
    assert [result["item"] for result in answer["results"] + last["results"]] == grid("wine")
    assert last["next"] is None


def test_key_with_any_character_travels_in_the_query(load, client):
    load("communities", "item", "C++ & friends/é?", "other")

    (found,) = client.get(RELATED, {"item": "other"}).json()["results"]

    assert client.get(RELATED, {"item": found["item"]}).status_code == 200
    assert client.get(found["url"]).status_code == 200


@pytest.mark.parametrize(
    ("query", "status", "field"),
    [
        ({}, 400, "item"),
        ({"item": "beer"}, 404, None),
        ({"item": "wine\0"}, 400, "item"),
        ({"item": "wine", "measure": "l3"}, 400, "measure"),
        ({"item": "wine", "limit": "100000"}, 400, "limit"),
        ({"item": "wine", "dial": "nan"}, 400, "dial"),
    ],
)
def test_mistake_gets_the_error_format(town, client, query, status, field):
    response = client.get(RELATED, query)

    assert (response.status_code, response.json()["errors"][0]["attr"]) == (status, field)


def test_schema_is_valid_and_its_page_opens(db, client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")

    assert b"/api/v1/catalogues/{catalogue}/related/" in client.get("/api/v1/schema/").content
    assert client.get("/api/docs/").status_code == 200
