"""Items, feedback and people, sent as a third party sends them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.errors import Refused
from recommender.importing.actions import import_file
from recommender.models import Catalogue, Feedback, Item, Person

SHOP = ("--catalogue", "shop")


def test_fields_that_are_left_out_stay_and_given_ones_replace(shop):
    tent = {"item": 7, "title": "Tent", "description": "Dry", "category": ["Camp", "Sale"]}
    assert shop.send("items", tent | {"attributes": {"kg": 2, "new": True}}) == {"created": 1}

    change = {"item": "7", "category": "camp", "attributes": {"new": None, "price": 9.5}}
    assert shop.send("items", change | {"description": ""}) == {"updated": 1}

    (stored,) = shop.results("items")
    assert stored == {
        "item": "7",
        "title": "Tent",
        "description": "",
        "category": ["Camp"],
        "language": "",
        "attributes": {"kg": 2, "price": 9.5},
        "hidden": False,
    }
    assert shop.send("items", stored, {"item": 7.0}) == {"unchanged": 2}


def test_attributes_travel_through_files_only_where_there_are_some(shop, command):
    shop.send("items", {"item": "a"}, {"item": "b"})
    assert command("export", "items", *SHOP)[0][-1] == "visibility"

    import_file("shop", "items", b'item,attributes\na,"{""size"": [1, 2]}"\nb,')

    assert shop.results("items", "attributes") == [{"size": [1, 2]}, {}]
    assert [row[-1] for row in command("export", "items", *SHOP)] == [
        *("attributes", '{"size": [1, 2]}', "")
    ]


@pytest.mark.parametrize("key", ["a/b?c=d&e#f", " padded ", "1E+10", "two\nlines", "007", "日本"])
def test_key_may_hold_any_character(shop, key):
    shop.send("feedback", {"user": key, "item": key}, {"user": "other", "item": "plain"})

    assert shop.results("feedback", "item", user=key) == [key]
    assert shop.results("recommendations", "item", user=key) == ["plain"]
    assert shop.results("related", "item", item=key) == ["plain"]


def test_one_moment_is_one_row_however_it_is_written(shop):
    times = ["2024-01-05T01:00:00+01:00", 1704412800, 1704412800000, "1704412800"]
    rows = [{"user": 1, "item": 2, "kind": "Buy", "time": time} for time in times]

    assert shop.send("feedback", *rows) == {"created": 1, "unchanged": 3}
    assert shop.results("feedback") == [
        {"user": "1", "item": "2", "kind": "buy", "value": None, "time": "2024-01-05T00:00:00Z"}
    ]


def test_rating_keeps_to_the_scale_and_a_late_retry_does_not_undo_a_newer_one(shop, command):
    Catalogue.objects.filter(key="shop").update(scale_low=1, scale_high=5)
    rating = {"user": "a", "item": "x", "kind": "rating"}
    for value, time in ((2, "2024-01-01"), (5, "2024-02-01"), (2, "2024-01-01")):
        shop.send("feedback", rating | {"value": value, "time": time})

    errors = shop.post("feedback", [rating, rating | {"value": 6}]).json()["errors"]

    assert [error["attr"] for error in errors] == ["0.value", "1.value"]
    assert command("export", "ratings", *SHOP)[1:] == [["a", "x", "5", "2024-02-01T00:00:00Z"]]


BAD = {
    "feedback": [
        *[("user", value) for value in (None, " ", "a\0", "\ud800", "x" * 256, True, [], 1e30)],
        *[("value", value) for value in ("much", 10**400, True, "nan")],
        *[("time", value) for value in ("soon", -1, 1e300, [], 10**400)],
        ("kind", "k" * 51),
        ("colour", "red"),
    ],
    "items": [
        *[("attributes", each) for each in ([], {"a": "\0"}, {"a": 10**30}, {"a": [[[[[[]]]]]]})],
        *[("hidden", "perhaps"), ("category", [{}]), ("title", "t" * 256), ("language", "Elvish!")],
    ],
    "people": [("email", "nobody"), ("attributes", {"year": {}}), ("attributes", {"name": "A"})],
}


@pytest.mark.parametrize("path", BAD)
def test_bad_row_is_named_by_index_and_field_and_nothing_is_written(shop, path):
    good = {"user": "a", "item": "x"}
    good.pop({"items": "user", "people": "item"}.get(path), None)

    answer = shop.post(path, [good, *(good | {field: value} for field, value in BAD[path]), 5])

    places = [f"{index}.{field}" for index, (field, _value) in enumerate(BAD[path], 1)]
    assert answer.status_code == 400
    assert [error["attr"] for error in answer.json()["errors"]] == [*places, str(len(places) + 1)]
    assert not Item.objects.exists()
    assert not Person.objects.exists()


def test_batch_past_a_limit_is_refused(shop):
    many = shop.post("feedback", [{"user": "a", "item": "x"}] * 10_001)
    large = shop.post("items", [{"item": "x", "description": "d" * 11_000_000}])

    assert (many.status_code, large.status_code) == (400, 413)
    assert "10000" in many.json()["errors"][0]["detail"]


def test_attributes_cannot_grow_past_their_limit_a_batch_at_a_time(shop):
    first, second = ({f"{side}{n}": n for n in range(60)} for side in "ab")
    shop.send("items", {"item": "x", "attributes": first})

    answer = shop.post("items", [{"item": "y"}, {"item": "x", "attributes": second}])

    assert answer.json()["errors"][0]["attr"] == "1.attributes"
    assert shop.results("items", "attributes") == [first]


def test_shops_own_column_called_attributes_is_ignored_but_a_slip_among_objects_is_not(shop):
    summary = import_file("shop", "items", b"item,Attributes\na,red; large\nb,{}\nc,7")
    with pytest.raises(Refused, match="not a JSON object"):
        import_file("shop", "items", b'item,attributes\na,"{""kg"": 1}"\nb,"{kg: 2}"')

    assert summary.ignored_columns == ["Attributes"]
    assert shop.results("items", "attributes") == [{}, {}, {}]


def test_tags_name_people_and_items_by_the_same_keys_as_feedback(shop):
    pair = {"user": " a", "item": "x\ty "}
    shop.send("feedback", pair)

    answer = shop.post("taggings", {"taggings": [pair | {"tag": "red"}]})

    assert (answer.json(), shop.results("people", "user")) == ({"changed": 1}, [" a"])
    slip = shop.post(
        "taggings", {"taggings": [pair | {"tag": "a"}, pair | {"item": "x", "tag": "a"}]}
    )
    assert slip.json()["errors"][0]["attr"] == "taggings.1.item"


def test_queries_do_not_grow_with_the_batch(shop):
    counts = []
    for size in (2, 500):
        with CaptureQueriesContext(connection) as queries:
            shop.send(
                "items", *({"item": f"{size}-{n}", "category": f"{size}-{n}"} for n in range(size))
            )
            shop.send(
                "feedback", *({"user": f"{size}-{n}", "item": f"{size}-{n}"} for n in range(size))
            )
        counts.append(len(queries))

    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_same_batch_sent_by_several_at_once_counts_once(open_api):
    rows = [{"user": n % 20, "item": n % 7} for n in range(140)]

    def send(api):
        try:
            return api.send("feedback", *rows).get("created", 0)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        created = list(pool.map(send, [open_api("shop") for _ in range(3)]))

    assert sorted(created) == [0, 0, 140]
    assert list(Item.objects.values_list("size", flat=True)) == [20] * 7


def test_full_catalogue_is_not_counted_again_for_each_refusal(shop):
    Catalogue.objects.filter(key="shop").update(max_signals=2)
    shop.chose(a="x y")
    event = [{"user": "b", "item": "x"}]
    shop.post("feedback", event)

    with CaptureQueriesContext(connection) as queries:
        assert shop.post("feedback", event).status_code == 403

    assert not [query for query in queries if "COUNT(*)" in query["sql"]]
    shop.delete("feedback", user="a", item="y")
    assert shop.send("feedback", *event) == {"created": 1}


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("people", "user a b c"),
        ("links", "source,target x,y y,x x,z"),
        ("clicks", "query,item,clicks a,x,1 b,x,1 c,x,1"),
        ("posts", "user,item,text a,x,one a,x,two a,x,three"),
    ],
)
def test_quota_holds_for_every_kind_of_file(shop, kind, lines):
    Catalogue.objects.filter(key="shop").update(max_signals=2)
    import_file("shop", kind, "\n".join(lines.split()[:-1]).encode())

    with pytest.raises(Refused, match="quota is 2"):
        import_file("shop", kind, "\n".join(lines.split()).encode())


def test_quota_refuses_a_whole_batch_or_file_and_deleting_makes_room(shop, monkeypatch):
    Catalogue.objects.filter(key="shop").update(max_items=3, max_signals=4)
    monkeypatch.setattr("recommender.importing.feedback.ROWS_PER_BATCH", 1)
    shop.chose(a="x y", b="x")

    items = shop.post("items", [{"item": "v"}, {"item": "w"}])
    signals = shop.post("feedback", [{"user": "c", "item": item} for item in "xz"])
    with pytest.raises(Refused, match="quota is 4"):
        import_file("shop", "interactions", b"user,item\nc,x\nc,y")

    assert [each.json()["errors"][0]["code"] for each in (items, signals)] == ["over_quota"] * 2
    assert (Item.objects.count(), Person.objects.count(), Feedback.objects.count()) == (2, 2, 3)
    shop.delete("feedback", user="a", item="y")
    assert shop.chose(a="x", c="x z") == {"created": 2, "unchanged": 1}


def test_people_keep_the_attributes_that_a_batch_leaves_out(shop):
    shop.send("people", {"user": "a", "name": "Al", "attributes": {"country": "Spain", "year": 2}})
    shop.send("people", {"user": "a", "attributes": {"year": None, "languages": ["es", "English"]}})

    attributes = {"country": "ES", "languages": ["es", "en"]}
    assert shop.results("people") == [
        {"user": "a", "name": "Al", "email": "", "attributes": attributes}
    ]


def test_pages_neither_repeat_nor_skip_while_rows_are_deleted(shop, open_api):
    open_api("other").chose(a="x z")
    shop.chose(a="x y", b="x y", c="x")
    shop.send("feedback", *({"user": u, "item": "x", "kind": "rating", "value": 1} for u in "ad"))

    page = shop.get("feedback", limit=2).json()
    shop.delete("feedback", user="b", item="x")
    seen = page["results"]
    while page["next"]:
        page = shop.client.get(page["next"]).json()
        seen += page["results"]

    found = [row["user"] + row["item"] + row["kind"] for row in seen]
    assert found == ["ax", "bx", "cx", "ay", "by", "axrating", "dxrating"]


def test_read_only_key_changes_nothing_and_sees_no_hidden_item(shop, open_api, staff, signed_in):
    shop.send("items", {"item": "x"}, {"item": "secret", "hidden": True})
    shop.chose(a="x secret")
    reader = open_api("shop", "--read-only")

    for path in ("items", "feedback", "people", "builds"):
        assert reader.post(path, []).status_code == reader.delete(path, user="a").status_code == 403
        assert open_api("other").client.get(f"{shop.root}{path}/").status_code == 401
        assert signed_in(staff).get(f"/api/v1/catalogues/communities/{path}/").status_code == 403
    assert reader.results("items", "item") == ["x"]
    assert reader.get("people").status_code == reader.get("feedback").status_code == 403
