import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from commons.accounts.models import User
from commons.site.models import SiteSettings
from communities.models import Community, Topic
from recommender.importing.actions import import_file
from recommender.models import Block, Person

SEARCH, SUGGEST = "/api/v1/search/", "/api/v1/search/suggestions/"


def found(client, text, path=SEARCH, **more):
    results = client.get(path, {"q": text, **more}).json()["results"]
    return [(result["kind"], result["title"]) for result in results]


def name(user, text):
    Person.objects.filter(pk=user.person_id).update(name=text)


@pytest.fixture
def everything(town, load, member):
    import_file("courses", "courses", b"item,title\nMUS 101,Opera in Italy\nMATH 220,Calculus")
    load("tags", "user,item,tag", "ann,opera,operatic", "ann,opera,belcanto")
    Topic.objects.create(community=town["wine"], title="Opera picnic", last_number=1)
    name(member, "Olga Operman")


def test_one_search_finds_every_kind_even_misspelt(client, everything):
    assert found(client, "oper") == [
        ("communities", "Opera Nights"),
        ("courses", "Opera in Italy"),
        ("tags", "operatic"),
        ("people", "Olga Operman"),
        ("discussions", "Opera picnic"),
    ]
    assert found(client, "oper", kind="people") == [("people", "Olga Operman")]
    for result in client.get(SEARCH, {"q": "oper"}).json()["results"]:
        assert f'href="{result["url"]}' in client.get("/search/?q=oper").text
    for typed, kinds in {
        "nihgts": ["communities"],
        "calculas": ["courses"],
        "belcnato": ["communities", "tags"],
        "olag": ["people"],
        "picnick": ["discussions"],
    }.items():
        assert [kind for kind, _title in found(client, typed)] == kinds


def test_a_word_that_nothing_holds_takes_one_look_at_the_indexes(client, everything):
    with CaptureQueriesContext(connection) as queries:
        assert found(client, "zebra", exact=True) == []
    assert sum("search_item" in query["sql"] for query in queries) == 1
    assert found(client, "operanights", exact=True) == [("communities", "Opera Nights")]


@pytest.mark.parametrize("path", ["/search/", "/courses/"])
def test_a_page_says_what_it_corrected_and_offers_what_was_typed(client, everything, path):
    page = client.get(path, {"q": "calculas"}).text
    assert "Showing results for <strong>calculus</strong>" in page
    assert "MATH 220" in page
    assert 'href="?q=calculas&amp;exact=1"' in page
    assert "MATH 220" not in client.get(f"{path}?q=calculas&exact=1").text


def test_only_members_who_are_willing_are_found_and_only_by_name(
    client, make_user, member, signed_in, load
):
    load("people", "user,name,email", "s123,Robin Imported,robin@example.org")
    users = {each: make_user(each) for each in ("plain", "shy", "banned", "gone", "foe", "pest")}
    for each, user in users.items():
        name(user, f"Robin {each}")
    Person.objects.filter(name="Robin shy").update(opted_out=True)
    Person.objects.filter(name="Robin banned").update(suspended=True)
    User.objects.filter(username="gone").update(is_active=False)
    Block.objects.create(person=users["foe"].person, blocked=member.person)
    Block.objects.create(person=member.person, blocked=users["pest"].person)
    Person.objects.filter(name="Robin plain").update(email="secret@example.org", key="hidden")

    mia = signed_in(member)
    for path in (SEARCH, SUGGEST):
        assert found(mia, "robin", path) == found(mia, "robni", path) == [("people", "Robin plain")]
        for text in ("secret@example.org", "hidden", "s123", "pesst", "imported"):
            assert found(mia, text, path) == []
    assert len(found(client, "robin")) == 3


def test_nothing_private_is_suggested_even_to_its_members(everything, owner, signed_in, town):
    Topic.objects.create(community=town["opera"], title="Rehearsal", last_number=1)
    Community.objects.filter(key="opera").update(visibility="private")
    Community.objects.filter(key="wine").update(visibility="private")
    inside = signed_in(owner)
    assert found(inside, "tasting") == [("communities", "Wine Tasting")]
    for text in ("tasting", "tastnig", "belcanto", "belcnato"):
        assert found(inside, text, SUGGEST) == []
    assert found(inside, "picnick") == found(inside, "rehersal") == []


def test_a_crowded_kind_leaves_room_for_the_others_suggestions(client, everything, load):
    load("communities", "item,title", *(f"c{n},Opera {n}" for n in range(20)))
    kinds = [kind for kind, _title in found(client, "oper", SUGGEST)]
    assert kinds == [*["communities"] * 5, "courses", "tags", "people"]


def test_names_and_typed_text_stay_text(client, member):
    name(member, "<img src=x> Robin")
    for path in ("/search/", "/search/suggestions/"):
        for text in ("<img src=x> robin", "<img src=x> robni", "\0", "é" * 5000, "a b " * 99):
            answer = client.get(path, {"q": text})
            assert (answer.status_code, "<img src=x" in answer.text) == (200, False)


def test_a_closed_site_or_section_gives_nothing_away(client, everything):
    SiteSettings.objects.update_or_create(pk=1, defaults={"switched_off": ["communities"]})
    assert [kind for kind, _title in found(client, "opera in")] == ["courses"]
    assert found(client, "nihgts") == found(client, "picnic") == []
    SiteSettings.objects.update(members_only=True)
    paths = (SEARCH, SUGGEST, "/search/suggestions/")
    assert [client.get(path, {"q": "olga"}).status_code for path in paths] == [401, 401, 302]


@pytest.mark.parametrize("path", ["/search/", "/search/suggestions/"])
def test_more_near_matches_take_no_more_queries(client, everything, load, path):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "Italy" in client.get(path, {"q": "oprea"}).text
        return len(captured)

    queries()
    few = queries()
    load("communities", "item,title", *(f"c{n},Opera {n}" for n in range(200)))
    assert queries() == few
