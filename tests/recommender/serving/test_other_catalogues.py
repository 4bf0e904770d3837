"""A catalogue that is not the site's own, from its files to its commands and endpoints."""

import pytest
from django.core.management import CommandError
from django.test import Client

from recommender.errors import Refused
from recommender.importing.actions import import_file
from recommender.models import Catalogue

SHOP = ("--catalogue", "shop")
API = "/api/v1/catalogues/shop"


@pytest.fixture
def bring(db):
    return lambda kind, *lines, into="shop", **options: import_file(
        into, kind, "\n".join(lines).encode(), **options
    )


@pytest.fixture
def shop(bring, command, tuned_once):
    """Even people love the even items and dislike the odd; odd people the reverse."""
    rows = [
        f"p{p},i{i},{9 if p % 2 == i % 2 else 2},{3 if i < 5 else 8}"
        for p in range(60)
        for i in range(10)
        if (p + 3 * i) % 7
    ]
    bring("ratings", "user,item,rating,aspect: Price", *rows)
    command("rebuild", *SHOP)


def test_interactions_are_unique_by_user_item_kind_and_time(bring, command):
    lines = ["user,item,kind,value,time", "a,x,,,", "a,x,,,", "a,x,Buy,2,", "a,x,buy,,2024-01-05"]

    first, again = (bring("interactions", *lines).tallies for _ in range(2))

    assert (first["interactions"].created, first["catalogues"].created) == (3, 1)
    assert (again["interactions"].unchanged, "catalogues" in again) == (3, False)
    assert command("export", "interactions", *SHOP)[1:] == [
        ["a", "x", "", "", ""],
        ["a", "x", "buy", "2", ""],
        ["a", "x", "buy", "", "2024-01-05T00:00:00Z"],
    ]


def test_rating_is_replaced_and_exported_with_its_aspects(bring, command):
    summary = bring("ratings", "user,item,value,aspect_fit,dept", "a,x,1,4,7", "a,y,0,,7")
    changed = bring("ratings", "user,item,value", "a,x,5", "a,y,0").tallies["ratings"]

    assert (summary.ignored_columns, changed.updated, changed.unchanged) == (["dept"], 1, 1)
    assert command("export", "ratings", *SHOP) == [
        ["user", "item", "value", "time", "aspect_fit"],
        ["a", "x", "5", "", "4"],
        ["a", "y", "0", "", ""],
    ]


def test_bad_file_dry_run_or_wrong_kind_creates_no_catalogue(bring):
    bring("items", "item,title", "x,Socks", dry_run=True)
    for kind, into in (("ratings", "shop"), ("memberships", "shop"), ("items", "my shop")):
        with pytest.raises(Refused):
            bring(kind, "user,item,value", "a,x,good", into=into)

    assert [catalogue.key for catalogue in Catalogue.objects.all()] == ["communities", "courses"]


def test_rating_off_the_sites_scale_is_refused(bring):
    with pytest.raises(Refused, match=r"Line 3.*7 is not from 1 to 5"):
        bring("ratings", "user,item,value", "a,x,5", "a,y,7", into="communities")


def test_every_row_gets_a_prediction_in_the_files_order(shop, command, tmp_path):
    (file := tmp_path / "ask.csv").write_text("user,item\np0,i0\np0,i7\nnew,i1\np1,new\np0,i0\n")

    header, *rows = command("predict", file, *SHOP)
    price = command("predict", file, *SHOP, "--aspect", "price", "--range")

    values = [float(row[2]) for row in rows]
    assert header == ["user", "item", "prediction"]
    assert values[0] == values[4] == pytest.approx(9, abs=1)
    assert values[1] == pytest.approx(2, abs=1)
    assert all(3 < value < 8 for value in values[2:4])
    assert [round(float(row[2])) for row in price[1:3]] == [3, 8]


def test_recommendations_follow_what_was_rated_well(shop, command):
    # p0 has rated all but i0 and i7.
    for options in ([], ["--method", "factors"], ["--method", "als", "--param", "factors=4"]):
        rows = command("recommend", "p0", *SHOP, *options)
        assert [row[:3] for row in rows[1:]] == [["p0", "1", "i0"], ["p0", "2", "i7"]]
    assert len({row[0] for row in command("recommend", *SHOP)[1:]}) == 60
    assert int(command("related", "i0", *SHOP)[1][2][1:]) % 2 == 0
    for mistake in (["nobody"], ["--method", "magic"], ["--param", "colour=red"]):
        with pytest.raises(CommandError):
            command("recommend", *mistake, *SHOP)


def test_catalogue_opens_to_its_own_key_alone(shop, town, command, staff, signed_in, client):
    own, other = (
        Client(
            headers={"Authorization": f"Api-Key {command('api_key', 'k', '--catalogue', c)[0][0]}"}
        )
        for c in ("shop", "other")
    )

    for path in (
        "recommendations/?user=p0",
        "predictions/?user=p0&item=i0",
        "related/?item=i0",
        "search/?q=i0",
    ):
        statuses = [
            c.get(f"{API}/{path}").status_code for c in (own, other, client, signed_in(staff))
        ]
        assert statuses == [200, 401, 401, 403]
    assert own.get("/api/v1/catalogues/communities/related/?item=wine").status_code == 401
    (found,) = own.get(f"{API}/predictions/?user=p0&item=i0").json()["results"]
    assert found["low"] <= found["prediction"] <= found["high"] <= 9
    assert own.get(f"{API}/recommendations/?user=stranger").json()["results"]


def test_a_model_fitted_on_overall_ratings_never_answers_for_an_aspect(shop, command, tmp_path):
    (tmp_path / "pairs.csv").write_text("user,item\np0,i0\n")
    options = ["--aspect", "price", "--method", "factors", "--param", "rank=2"]

    with pytest.raises(CommandError, match="Its aspects, for auto: price"):
        command("predict", tmp_path / "pairs.csv", *SHOP, *options)
