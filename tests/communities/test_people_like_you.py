import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from commons.accounts.actions import friends
from communities.actions.joining import join, set_hidden
from communities.models import Community, Membership
from communities.people import friends_for_header
from recommender.models import Block, Person

ALIKE = "/api/v1/me/similar-people/"


@pytest.fixture
def mia(town, member, load):
    """Joined three after the build. p2 to p7 are in all of them, and p8 and p9 in two."""
    load("people", "user,name", *(f"p{n},p{n}" for n in range(10)))
    for key in ("wine", "cheese", "linux"):
        join(member, town[key])
    return member


@pytest.fixture
def alike(mia, signed_in):
    def ask(query=""):
        results = signed_in(mia).get(ALIKE + query).json()["results"]
        return {r["person"]["name"]: [c["item"] for c in r["communities"]] for r in results}

    return ask


def test_the_most_alike_come_first_with_the_communities_in_common(alike, rebuild):
    found = alike()
    assert set(list(found)[:6]) == {f"p{n}" for n in range(2, 8)}
    assert list(found)[6:] == ["p8", "p9"]
    assert (found["p2"], found["p8"]) == (["cheese", "wine", "linux"], ["wine", "linux"])
    rebuild()
    assert alike().keys() == found.keys()


@pytest.mark.parametrize("change", [{"visibility": "private"}, {"archived": True}])
def test_an_unlisted_community_stops_counting_at_once(alike, change):
    Community.objects.filter(key="wine").update(**change)
    assert alike() == {f"p{n}": ["cheese", "linux"] for n in range(2, 8)}


def test_a_hidden_membership_counts_on_neither_side(alike, mia, town):
    Membership.objects.filter(person__key__in=["p2", "p8"], community__key="wine").update(
        hidden=True
    )
    assert alike()["p2"] == ["cheese", "linux"]
    assert "p8" not in alike()
    set_hidden(mia, town["cheese"], True)
    assert "p2" not in alike()


def test_the_page_fills_up_past_blocked_suspended_and_opted_out_people(alike, mia):
    people = {person.key: person for person in Person.objects.all()}
    friends.block(mia, people["p2"].pk)
    Block.objects.create(person=people["p3"], blocked=mia.person)
    Person.objects.filter(key="p4").update(suspended=True)
    Person.objects.filter(key__in=["p5", "p6", "p7", "p8"]).update(opted_out=True)
    assert list(alike("?limit=1")) == ["p9"]


def test_opting_out_in_the_settings_holds_at_once(alike, town, make_user, signed_in, rebuild):
    twin = make_user("twin")
    for key in ("wine", "cheese"):
        join(twin, town[key])
    rebuild()
    assert "twin" in alike()
    signed_in(twin).post("/accounts/profile/", {"name": "twin", "opted_out": "on"})
    assert "twin" not in alike()
    assert "communities in common" in signed_in(twin).get("/people/").text


def test_paging_neither_repeats_nor_skips(alike, mia, signed_in):
    seen, url = [], ALIKE + "?limit=3"
    while url:
        page = signed_in(mia).get(url).json()
        seen, url = seen + [row["person"]["name"] for row in page["results"]], page["next"]
    assert seen == list(alike())


def test_the_page_costs_the_same_for_one_person_as_for_many(mia, signed_in):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "communities in common" in client.get("/people/").text
        return len(captured)

    client = signed_in(mia)
    client.get("/people/")
    many = queries()
    Person.objects.exclude(key="p2").update(opted_out=True)
    assert queries() == many


def test_without_a_build_or_a_sign_in_there_is_no_list(member, signed_in, client):
    assert "Nobody to suggest yet" in signed_in(member).get("/people/").text
    assert client.get("/people/").status_code == 302


def test_the_header_names_friends_who_are_counted_members(
    mia, town, load, signed_in, client, django_assert_num_queries
):
    load("friends", "user,friend", *(f"{mia.person.key},p{n}" for n in (0, 1, 2, 3, 4, 5, 60)))
    Membership.objects.filter(person__key="p0").update(hidden=True)
    Person.objects.filter(key="p1").update(suspended=True)
    with django_assert_num_queries(1):
        shown = friends_for_header(mia.person_id, town["wine"].pk)
    assert ([str(friend) for friend in shown["named"]], shown["more"]) == (["p2", "p3", "p4"], 1)
    assert "and 1 more" in signed_in(mia).get("/c/wine/").text
    assert "p5</a>" in signed_in(mia).get("/c/wine/friends/").text
    assert signed_in(mia).get("/api/v1/communities/wine/friends/").json()["count"] == 4
    assert "Friends who are members" not in client.get("/c/wine/").text

    Community.objects.filter(key="bread").update(visibility="private")
    for path in ("/c/bread/friends/", "/api/v1/communities/bread/friends/"):
        assert signed_in(mia).get(path).status_code == 404
