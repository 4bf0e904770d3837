import pytest

ODD = "a\"b.c[0] \\ ' %s $ é😀"
FACTS = {
    "whole": {"v": 1, "price": 19.99, ODD: ODD},
    "real": {"v": 1.0, "price": 20},
    "word": {"v": "1", "price": "20", "name": "Zebra"},
    "truth": {"v": True, "name": "apple"},
    "sizes": {"v": [36, 48], "name": ["éclair", "Bun"]},
    "bare": {},
    "odd": {"v": None, "price": {"v": 1}},
}
CASES = [
    ({"v": 1}, "whole real"),
    ({"v": "1"}, "word"),
    ({"v": True}, "truth"),
    ({"v": False}, ""),
    ({"v": ["1", 48]}, "word sizes"),
    ({"v": {"in": []}}, ""),
    ({"v": {"not": [1, 36]}}, "word truth bare odd"),
    ({"v": {"gte": 40, "lte": 42}}, ""),
    ({"v": {"gt": 1}}, "sizes"),
    ({"v": {"lt": 2}, "price": {"lte": 19.99}}, "whole"),
    ({"price": {"gt": 19.99}}, "real"),
    ({"name": {"gte": "a"}}, "truth sizes"),
    ({"name": {"lt": "a"}}, "word sizes"),
    ({ODD: ODD}, "whole"),
    ({"price.v": 1}, ""),
    ({"0": 36}, ""),
]
BAD = ["{", "[]", '{"v": null}', '{"v": NaN}', '{"v": 1e999}', '{"v": {"near": 1}}', '{"v": [[1]]}']
BAD += ['{"\\u0000": 1}', '{"v": "\\ud800"}', '{"v": {"lt": 1, "gt": "a"}}', "[" * 5000, "null"]


def test_conditions_respect_types_and_names_stay_data(stock):
    shop = stock(**FACTS)

    found = [set(shop.keys("search/", q="fine", filter=each)) for each, _keys in CASES]

    assert found == [set(keys.split()) for _each, keys in CASES]


def test_bad_filter_or_boost_is_refused_by_name(stock):
    shop = stock(a={})
    factors = [f'[{{"filter": {{}}, "factor": {n}}}]' for n in ("0", "NaN", '"nan"', "1e9")]

    for name, text in [*(("filter", each) for each in BAD), *(("boost", f) for f in factors)]:
        answer = shop.client.get(shop.base + "related/", {"item": "a", name: text})
        assert answer.status_code == 400, text
        assert answer.json()["errors"][0]["attr"].startswith(name)


def test_filtered_pages_are_full_on_every_list(shop):
    asked = {"filter": {"price": {"gte": 6}}, "limit": 4, "attributes": True}
    lists = [
        ("related/", {"item": "tea0"}),
        ("recommendations/", {"user": "tea-fan0"}),
        ("recommendations/", {"user": "nobody"}),
        ("recommendations/", {"basket": "tea0"}),
        ("search/", {"q": "fine"}),
    ]

    for path, about in lists:
        results = shop.get(path, **about, **asked).json()["results"]
        assert len(results) == 4, path
        assert all(each["attributes"]["price"] == int(each["item"][-1]) >= 6 for each in results)


@pytest.mark.parametrize(
    ("path", "about"), [("related/", {"item": "tea0"}), ("search/", {"q": "fine"})]
)
def test_boost_divides_the_place_before_the_page_is_cut(stock, path, about):
    shop = stock(**{f"tea{n}": {"code": f"tea{n}"} for n in range(12)})
    usual = shop.keys(path, **about)
    up = [{"filter": {"code": usual[9]}, "factor": 5}]
    down = [{"filter": {"code": usual[0]}, "factor": 0.3}]

    assert shop.keys(path, **about, boost=up, limit=2) == [usual[0], usual[9]]
    assert shop.keys(path, **about, boost=up, limit=2, offset=2) == usual[1:3]
    assert shop.keys(path, **about, boost=down, limit=3) == [usual[1], usual[2], usual[0]]


def test_filter_costs_no_query_and_boost_and_attributes_one_each(stock, django_assert_num_queries):
    shop = stock(**{f"tea{n}": {"price": n} for n in range(30)})
    asked = {"filter": {"price": {"gt": 3}}, "boost": [{"filter": {"price": 9}, "factor": 2}]}
    with django_assert_num_queries(99, exact=False) as usual:
        shop.get("search/", q="fine")

    with django_assert_num_queries(len(usual) + 2, exact=False):
        shop.get("search/", q="fine", **asked, attributes=True)


def test_sites_own_catalogues_take_no_attributes_or_basket(client, member):
    client.force_login(member)
    for asked in ({"attributes": True}, {"filter": '{"a": 1}'}, {"basket": "wine"}):
        assert (
            client.get("/api/v1/catalogues/communities/recommendations/", asked).status_code == 400
        )
