import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from communities.actions import merging
from communities.domain import DOMAIN
from recommender.clicks import upkeep
from recommender.clicks.rewrites import completions
from recommender.importing.actions import import_file
from recommender.importing.tables import BadFile
from recommender.models import (
    Build,
    Catalogue,
    CatalogueKey,
    Item,
    Person,
    SearchClick,
    SearchQuery,
)
from recommender.serving import buffer

API = "/api/v1/catalogues/communities/"
COUNTS = ["vino,wine,9", "vino,cellar,4", "tux,linux,7"]
COUNTS += ["merlot,wine,5", "merlot,cheese,2", "merl,wine,3"]


@pytest.fixture
def graph(town, load, rebuild):
    load("clicks", "query,item,clicks", *COUNTS)
    rebuild("clicks")


@pytest.fixture
def search_and_open(signed_in):
    def act(user, text, browser="Mozilla/5.0"):
        client = signed_in(user) if user else Client()
        page = client.get("/search/", {"q": text}).text
        link = html.unescape(re.search(r'href="([^"]*\?found=[^"]*)"', page)[1])
        assert client.get(link, headers={"user-agent": browser}).status_code == 200
        buffer.flush()
        return link

    return act


@pytest.fixture
def five(graph, make_user, search_and_open, rebuild):
    users = [make_user(f"taster{number}") for number in range(5)]
    for user in users:
        search_and_open(user, "Wine  Tasting")
    rebuild("clicks")
    return users


def is_shown(command):
    places = [
        completions(DOMAIN, "wine t", 5) == ["wine tasting"],
        "wine tasting" in Client().get(f"{API}search/?q=vino").json()["rewrites"],
        "wine tasting" in str(command("rewrite_query")),
        "wine tasting" in str(command("export", "clicks")),
    ]
    assert len(set(places)) == 1, places
    return places[0]


def test_four_people_cannot_pose_as_five(graph, make_user, search_and_open, rebuild, command):
    for user in [make_user(f"taster{number}") for number in range(4)] + [None]:
        for browser in "Mozilla/5.0 (X11)", "Mozilla/5.0 (iPhone)":
            search_and_open(user, "wine tasting", browser)
    rebuild("clicks")
    assert SearchClick.objects.count() == 5
    assert not is_shown(command)


def test_a_passed_on_link_counts_for_nobody_else(graph, member, staff, signed_in, search_and_open):
    signed_in(staff).get(search_and_open(member, "wine"))
    buffer.flush()
    assert [click.person for click in SearchClick.objects.all()] == [member.person]


@pytest.mark.parametrize("change", ["suspend", "erase", "hide"])
def test_five_people_clear_a_query_until_one_stops_counting(five, command, change):
    assert is_shown(command)
    if change == "suspend":
        Person.objects.filter(pk=five[0].person_id).update(suspended=True)
    elif change == "erase":
        upkeep.erase(five[0].person)
    else:
        Item.objects.filter(key="wine").update(visibility="private")
    assert not is_shown(command)


def test_a_rebuild_follows_a_newly_cleared_query_but_not_each_click(
    graph, make_user, search_and_open
):
    def is_due_after_click(number):
        user, revision = make_user(f"taster{number}"), DOMAIN.catalogue().revision
        search_and_open(user, "wine tasting")
        return DOMAIN.catalogue().revision != revision

    assert [is_due_after_click(number) for number in range(6)] == [False] * 4 + [True, False]
    Build.objects.update(created=F("created") - timedelta(hours=2))
    assert is_due_after_click(6)


def test_a_merge_adds_up_the_clicks(five, town, load, staff, command):
    merging.merge(staff, town["wine"], town["cellar"])
    merged = command("export", "clicks")
    assert {("vino", "cellar", "13"), ("merl", "cellar", "3")} < set(map(tuple, merged))
    assert ["wine tasting", "cellar", "5"] in merged
    load("clicks", "query,item,clicks", *COUNTS)
    assert command("export", "clicks") == merged


def test_only_uncleared_queries_go_after_ninety_days(five, search_and_open, monkeypatch):
    search_and_open(five[0], "chess")
    later = upkeep.today() + 90
    monkeypatch.setattr(upkeep, "today", lambda: later)
    upkeep.prune()
    kept = set(SearchQuery.objects.values_list("text", flat=True))
    assert kept == {"vino", "merlot", "merl", "tux", "wine tasting"}


def test_a_rescue_leads_with_the_querys_own_items_and_hides_private_ones(graph, client):
    def found(text):
        results = client.get(f"{API}search/", {"q": text}).json()["results"]
        assert {result["source"] for result in results} <= {"fallback"}
        return [result["item"] for result in results]

    assert found("vino") == found("cheap vino") == ["wine", "cellar", "cheese"]
    assert found("zzzz") == []
    Item.objects.filter(key="cellar").update(visibility="private")
    assert found("vino") == ["wine", "cheese"]


def test_the_page_offers_whole_related_searches_in_few_queries(graph, client):
    client.get("/search/?q=vino&kind=communities")
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/search/?q=vino&kind=communities")
    assert page.context["related_searches"] == ["merlot"]
    assert "Opened by people who searched for “vino”" in page.text
    assert sum("searchquery" in query["sql"] for query in queries) == 2


def test_the_command_and_the_endpoint_give_the_same_rewrites(graph, command, client):
    header, *rows = command("rewrite_query", "VINO", "tux", "--limit", "1")
    assert header == ["query", "rank", "rewrite", "score"]
    (best,) = client.get(f"{API}search/rewrites/?q=vino&limit=1").json()["results"]
    assert rows == [["VINO", "1", best["rewrite"], str(best["score"])]]


def test_the_first_ask_builds_and_only_its_own_word_gets_a_half_typed_one(town, load, command):
    rows = ["merl,wine,5", "merlot,wine,5", "vino,wine,5", "vino,linux,1", "tux,linux,5"]
    load("clicks", "query,item,clicks", *rows, "tuxedo,chess,5")
    pairs = {(query, rewrite) for query, _rank, rewrite, _score in command("rewrite_query")}
    assert {("merl", "merlot"), ("merlot", "merl"), ("vino", "merlot"), ("vino", "tux")} < pairs
    assert ("vino", "merl") not in pairs
    assert Client().get(f"{API}search/?q=merlot").json()["rewrites"] == ["vino", "tux"]


def test_spellings_add_up_and_an_export_imports_unchanged(five, load, command):
    for _ in range(2):
        load("clicks", "query,item,clicks", "Tux,linux,2", "tux,linux,3", "tux,linux,3")
    exported = command("export", "clicks")
    assert ["tux", "linux", "5"] in exported
    load("clicks", *map(",".join, exported))
    assert command("export", "clicks") == exported


@pytest.mark.parametrize("row", ["a,wine,-1", "a,wine,1.5", "a,wine,1e30", "\u2060,wine,1", "a,b,"])
def test_a_bad_row_changes_nothing(load, row):
    with pytest.raises(BadFile):
        load("clicks", "query,item,clicks", "good,wine,1", row)
    assert not SearchQuery.objects.exists()


def test_a_third_partys_report_counts_once_for_a_known_user_and_is_erased_with_them(db):
    import_file("shop", "interactions", b"user,item\nann,kettle")
    shop = Catalogue.objects.get(key="shop")
    key = CatalogueKey.objects.create_key(name="web", catalogue=shop, can_write=True)[1]
    client, api = Client(headers={"authorization": f"Api-Key {key}"}), "/api/v1/catalogues/shop/"
    for user in "ann", "ann", "made-up", "another":
        (result,) = client.get(f"{api}search/", {"q": "kettle", "user": user}).json()["results"]
        report = client.post(f"{api}clicks/", {"token": result["token"]}, "application/json")
        assert report.status_code == 204
        buffer.flush()
    assert [*SearchClick.objects.order_by("pk").values_list("person__key")] == [("ann",), (None,)]
    assert client.delete(f"{api}people/?user=ann").status_code == 204
    assert not SearchQuery.objects.exists()


@pytest.mark.parametrize(("clicks", "order"), [(2, ["wine", "cellar"]), (3, ["cellar", "wine"])])
def test_the_match_that_people_open_comes_first(town, load, rebuild, client, clicks, order):
    load("clicks", "query,item,clicks", f"wine,cellar,{clicks}", "wine,linux,9")
    rebuild("clicks")
    pages = [client.get(f"{API}search/?q=Wine&limit=1&offset={at}").json() for at in range(3)]
    results = [result for page in pages for result in page["results"]]
    assert [result["item"] for result in results] == order
    assert results[0]["score"] > results[1]["score"]
