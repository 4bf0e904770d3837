from itertools import combinations

import pytest

from commons.accounts.personal_data import HOLDINGS
from communities.models import Community
from recommender.builds.actions import rebuild_and_wait
from recommender.importing.actions import import_file
from recommender.models import Answer, Choice, Curation, Item, Link, Profile, Refusal, Seed

PAGE, API = "/explore/communities/", "/api/v1/catalogues/communities/"


@pytest.fixture
def step(client):
    return lambda query: client.get(f"{API}explore/?{query}").json()


def keys(body):
    return [result["item"] for result in body["results"]]


@pytest.fixture
def wine(load, rebuild):
    """Without members. Wine links to 15 clubs about grapes and 15 about Linux, and no more."""
    sides = [[f"{side}{n}" for n in range(15)] for side in ("grape", "linux")]
    titles = [f"{key},{key[:5].title()} Club {key[5:]}" for side in sides for key in side]
    load("communities", "item,title", "wine,Wine", *titles)
    pairs = [pair for side in sides for pair in combinations(["wine", *side], 2)]
    load("links", "source,target", *(f"{a},{b}" for a, b in pairs))
    rebuild("related", "links")


def test_without_links_it_goes_by_members_then_words_and_says_so(town, step):
    body = step("like=wine")
    reasons = {result["item"]: result["reason"] for result in body["results"]}
    assert keys(body)[0] == "cheese"
    assert reasons["cheese"] == "6 members are in both"
    assert reasons["cellar"] == "Similar wording: “Wine”"
    assert "people in common" in body["notes"][0]
    assert "wording" in step("like=cellar")["notes"][0]
    assert body["hard"] is None


def test_a_lone_link_counts_and_is_drawn(town, step, rebuild):
    Link.objects.create(source=town["wine"], target=town["bread"])
    rebuild("links")
    body = step("like=wine")
    assert "Linked with Wine Tasting" in [result["reason"] for result in body["results"]]
    assert [edge["items"] for edge in body["edges"] if edge["linked"]] == [["wine", "bread"]]


def test_a_hard_item_offers_its_meanings_and_a_choice_steers_to_one(wine, client, step):
    body = step("like=wine")
    assert body["hard"] == "clusters"
    choices = {choice["name"]: choice for choice in body["choices"]}
    assert choices.keys() == {"Grape", "Linux"}
    marks = {name: choices["Linux"][name] for name in ("like", "unlike")}
    found = keys(client.get(f"{API}explore/", marks).json())
    assert [key[:5] for key in found[:13]] == ["linux"] * 13
    assert step("like=grape1")["hard"] is None


def test_less_like_one_side_leaves_the_other(wine, step):
    assert {key[:5] for key in keys(step("like=wine&unlike=linux3"))} == {"grape"}
    assert {key[:5] for key in keys(step("like=wine&unlike=grape3"))} == {"linux"}


@pytest.mark.parametrize(("second", "hard"), [("cheese", None), ("linux", "consensus")])
def test_an_item_is_hard_when_its_answer_keys_disagree(town, step, second, hard):
    Seed.objects.create(item=town["wine"])
    for reviewer, key in (("a", "cheese"), ("b", second)):
        Answer.objects.create(seed=town["wine"], item=town[key], reviewer=reviewer)
    assert step("like=wine")["hard"] == hard


def test_filters_narrow_the_results(town, step):
    assert keys(step("like=wine&category=food")) == ["cheese"]
    assert keys(step("like=wine&size=small")) == ["linux"]


def test_owners_and_privacy_hold_without_a_rebuild(town, step):
    assert {"cheese", "linux", "opera", "cellar"} <= set(keys(step("like=wine")))
    Choice.objects.create(item=town["wine"], related=town["cheese"], position=None)
    Refusal.objects.create(item=town["linux"], place=town["wine"])
    Community.objects.filter(key="opera").update(visibility="private")
    assert keys(step("like=wine&like=chess")) == ["cellar"]
    Curation.objects.create(item=town["wine"], off=True)
    assert keys(step("like=wine")) == []


def test_a_private_item_in_an_address_looks_like_one_that_never_was(town, client):
    Community.objects.filter(key="opera").update(visibility="private")
    hidden, absent = (
        client.get(f"{PAGE}?like=wine&like={key}", headers={"HX-Target": "step"}).text
        for key in ("opera", "nothing")
    )
    assert hidden == absent
    assert "left out" in hidden


def test_a_title_stays_text(town, client):
    Item.objects.update(title='<i>"', text="<i>")
    for view in ("graph", "list"):
        assert "<i>" not in client.get(f"{PAGE}?like=wine&unlike=opera&view={view}").text


def test_bad_input_is_refused(town, client):
    many = "&".join(f"like={n}" for n in range(9))
    for query in ("like=%00", "size=vast", "level=1e9", "level=" + "9" * 30, "category=%00", many):
        assert client.get(f"{PAGE}?{query}").status_code == 400
        assert client.get(f"{API}explore/?{query}").status_code == 400
    assert client.get(f"{PAGE}?like=wine&q=%00&profile={'9' * 30}&level=3").status_code == 200


def test_a_third_partys_catalogue_is_for_staff(client, staff, member, signed_in):
    import_file("films", "links", b"source,target\nalien,dune")
    rebuild_and_wait("films", ["links"])
    assert "Linked with alien" in signed_in(staff).get("/explore/films/?like=alien").text
    for outsider in (client, signed_in(member)):
        assert outsider.get("/explore/films/?like=alien").status_code == 404
    assert signed_in(member).get("/api/v1/catalogues/films/profiles/").status_code == 404


def test_more_marks_take_no_more_queries(wine, client, django_assert_max_num_queries):
    client.get(f"{PAGE}?like=wine")
    for query in ("like=wine", "like=wine&like=grape1&like=grape2&unlike=linux1"):
        with django_assert_max_num_queries(9):
            client.get(f"{PAGE}?{query}", headers={"HX-Target": "step"})


def test_a_profile_is_saved_once_revised_and_deleted_by_its_owner_alone(
    town, member, staff, signed_in
):
    mia, other, json = signed_in(member), signed_in(staff), "application/json"
    wanted = {"name": "Evenings", "like": ["wine", "opera"], "unlike": ["linux"]}
    first, again = (mia.post(f"{API}profiles/", wanted, json).json() for _ in range(2))
    assert first == again
    assert mia.post(f"{API}profiles/", wanted | {"unlike": []}, json).status_code == 400
    path = f"{API}profiles/{first['id']}/"
    assert other.put(path, wanted, json).status_code == other.delete(path).status_code == 404
    assert other.get(f"{API}profiles/").json() == []
    assert "Evenings" not in other.get(f"{PAGE}?like=wine&profile={first['id']}").text

    mia.put(path, wanted | {"size": "tiny"}, json)
    Community.objects.filter(key="opera").update(visibility="private")
    (exported,) = next(h for h in HOLDINGS if h.name == "explorer_profiles").export(member.person)
    assert (exported["like"], exported["size"]) == (("wine",), "tiny")
    assert "Opera" not in mia.get(f"{PAGE}profiles/").text
    mia.post(f"{PAGE}profiles/{first['id']}/delete/")
    assert not Profile.objects.exists()


def test_a_filter_changes_no_score_where_links_are_many(city, load, rebuild, client):
    pairs = [f"{a},{b}" for a in city for b in city if a[:4] == b[:4] or a[4] == b[4]]
    load("links", "source,target", *pairs)
    rebuild("links")

    def scores(query):
        path = f"/api/v1/catalogues/communities/explore/?like=code0&like=hike1&limit=50{query}"
        return {each["item"]: each["score"] for each in client.get(path).json()["results"]}

    hikes = {key: score for key, score in scores("").items() if key.startswith("hike")}
    assert len(hikes) == 7
    assert scores("&category=Outdoors") == pytest.approx(hikes, abs=1e-5)
    assert scores("&category=Nothing") == {}
