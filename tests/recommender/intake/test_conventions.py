"""What holds across the API: errors, ETags, CORS, rate limits and usage."""

from recommender.models import Catalogue, Usage
from recommender.serving import buffer

ELSEWHERE = {"Origin": "https://shop.example"}


def test_every_error_has_one_format(shop, client, settings, monkeypatch):
    monkeypatch.setattr("recommender.api.keyed.people.paged", None)
    shop.client.raise_request_exception = False
    settings.MAX_REQUEST_MB = 1

    answers = [
        (404, client.get("/api/v2/anything")),
        (405, shop.client.put(f"{shop.root}items/")),
        (400, shop.post("items", "[{")),
        (400, shop.post("items", "[" * 100_000)),
        (400, shop.post("items", b"\xff")),
        (400, shop.post("items", {"item": "x"})),
        (400, shop.get("items", item=["x"] * 2000)),
        (413, shop.post("items", " " * 2**21)),
        (415, shop.client.post(f"{shop.root}items/", {"item": "x"})),
        (500, shop.get("people")),
    ]

    for status, answer in answers:
        (error,) = answer.json()["errors"]
        assert (answer.status_code, set(error)) == (status, {"code", "detail", "attr"})
    assert shop.client.post(f"{shop.root}items").status_code == 308


def test_unchanged_answer_is_a_304_but_never_without_the_key_or_with_tokens_that_count(
    shop, client
):
    shop.chose(a="x y")

    def again(path, **query):
        known = {"If-None-Match": shop.get(path, **query)["ETag"]}
        return shop.get(path, known, **query).status_code

    assert (again("items"), again("related", item="x")) == (304, 304)
    assert again("related", item="x", user="a") == again("recommendations", user="a") == 200
    first = shop.get("related", item="x")
    known = {"If-None-Match": first["ETag"]}
    assert "private" in first["Cache-Control"]
    assert client.get(f"{shop.root}related/?item=x", headers=known).status_code == 401
    shop.send("items", {"item": "y", "title": "New"})
    assert shop.get("related", known, item="x").status_code == 200


def test_other_sites_may_call_the_api_but_not_with_cookies_and_not_the_pages(shop, client):
    asking = {"Access-Control-Request-Method": "POST", **ELSEWHERE}
    preflight = client.options(f"{shop.root}feedback/", headers=asking)
    public = client.get("/api/v1/communities/", headers=ELSEWHERE)

    assert "authorization" in preflight["Access-Control-Allow-Headers"]
    for answer in (preflight, public):
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer
    assert "Access-Control-Allow-Origin" not in client.get("/", headers=ELSEWHERE)


def test_catalogues_keys_share_its_rate_limit_and_its_usage(shop, open_api, monkeypatch):
    Catalogue.objects.filter(key="shop").update(requests_per_minute=2)
    second, other = open_api("shop"), open_api("other")
    monkeypatch.setattr("time.time", lambda: 1_800_000_015)

    answers = [shop.get("items"), second.post("items", []), shop.get("items"), other.get("items")]
    monkeypatch.setattr("time.time", lambda: 1_800_000_060)
    answers.append(shop.get("items"))
    buffer.flush()

    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 200]
    assert answers[2]["Retry-After"] == "45"
    used = Usage.objects.get(catalogue__key="shop")
    assert (used.reads, used.writes, used.refused) == (2, 1, 1)


def test_visitor_is_limited_by_address_whatever_they_claim(shop, client, settings, monkeypatch):
    settings.REQUESTS_PER_MINUTE = 1
    monkeypatch.setattr("time.time", lambda: 1_800_000_015)

    statuses = [
        client.get("/api/v1/communities/", **meta).status_code
        for meta in ({}, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, {"REMOTE_ADDR": "192.0.2.2"})
    ]

    assert statuses == [200, 429, 200]


def test_wrong_keys_count_against_their_address(shop, client, settings, monkeypatch):
    settings.REQUESTS_PER_MINUTE = 2
    monkeypatch.setattr("time.time", lambda: 1_800_000_015)
    wrong = {"Authorization": "Api-Key not.mine"}

    answers = [client.get(f"{shop.root}items/", headers=wrong) for _ in range(3)]

    assert [answer.status_code for answer in answers] == [401, 401, 429]
    assert answers[2]["Retry-After"] == "45"
    assert [shop.get("items", limit=limit).status_code for limit in (0, 1)] == [400, 200]
