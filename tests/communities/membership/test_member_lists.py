import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from communities.actions import joining
from communities.models import Membership
from recommender.models import Block, Build, Person

JSON = "application/json"


def names(client, api, **query):
    return {row["name"] for row in client.get(f"{api}members/", query).json()["results"]}


def test_list_leaves_out_the_hidden_the_suspended_and_the_blocked(
    boss, enrol, api, url, signed_in, client
):
    enrol("shy-one", hidden=True)
    Person.objects.filter(pk=enrol("rogue").person_id).update(suspended=True)
    rival = enrol("rival")
    Block.objects.create(person=rival.person, blocked=boss.person)

    assert names(client, api) == {"boss", "rival"}
    assert (names(signed_in(boss), api), names(signed_in(rival), api)) == ({"boss"}, {"rival"})
    page = signed_in(boss).get(f"{url}members/").text
    assert not [name for name in ("shy-one", "rogue", "rival") if name in page]


def test_only_other_managers_see_a_hidden_manager(club, boss, enrol, api, url, signed_in, client):
    joining.set_hidden(enrol("shy-one", "moderator"), club, True)

    assert "shy-one" not in client.get(f"{url}members/").text
    assert "shy-one" in signed_in(boss).get(f"{api}managers/").text
    assert signed_in(enrol("ann")).get(f"{api}managers/").status_code == 403


def test_private_list_is_unknown_to_outsiders(private, api, url, member, signed_in):
    for path in (f"{url}members/", f"{api}members/", f"{api}bans/", f"{url}manage/people/"):
        assert signed_in(member).get(path).status_code == 404


def test_pages_hold_everyone_once(club, load, url, client):
    load("memberships", "user,item", *(f"p{n},{club.key}" for n in range(130)))

    pages = [client.get(f"{url}members/", {"page": n}).context["page"] for n in (1, 2, 3)]

    assert len({row.person_id for page in pages for row in page}) == sum(map(len, pages)) == 131


def test_names_are_searched_and_stay_text(enrol, url, api, client):
    Person.objects.filter(pk=enrol("ann").person_id).update(name="<b>Ann</b> 100%")

    assert names(client, api, q="ann %\0") == {"<b>Ann</b> 100%"}
    assert "<b>Ann" not in client.get(f"{url}members/", {"q": "<b>Ann"}).text


@pytest.mark.parametrize(
    ("state", "page", "endpoint"),
    [
        ("MEMBER", "members/", "members/"),
        ("REQUESTED", "manage/requests/", "requests/"),
        ("INVITED", "manage/invitations/", "invitations/"),
        ("BANNED", "manage/people/", "bans/"),
    ],
)
def test_longer_list_takes_no_more_queries(club, boss, url, api, signed_in, state, page, endpoint):
    client, counts = signed_in(boss), []
    client.get(url + page)
    for keys in ("a", "bcdefgh"):
        for key in keys:
            person = Person.objects.create(realm="site", key=key, name=f"Person {key}")
            club.memberships.create(person=person, state=Membership.State[state])
        with CaptureQueriesContext(connection) as queries:
            assert person.name in client.get(url + page).text
            assert person.name in client.get(api + endpoint).text
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_hiding_leaves_the_size_the_profile_and_the_builds(
    club, enrol, url, signed_in, client, size
):
    ann = enrol("ann")

    signed_in(ann).post(f"{url}hide/")

    assert size() == 1
    assert "Supper Club" not in client.get(f"/people/{ann.person_id}/").text
    assert "Supper Club" in signed_in(ann).get(f"/people/{ann.person_id}/").text
    assert Build.objects.latest("pk").trigger == Build.Trigger.PRIVACY


def test_hidden_membership_is_no_evidence_for_a_grid(town, member, rebuild, grid):
    for key in ("wine", "chess"):
        joining.join(member, town[key])
    rebuild()
    assert "chess" in grid("wine", source="computed")

    joining.set_hidden(member, town["chess"], True)
    rebuild()

    assert "chess" not in grid("wine", source="computed")


def test_joining_hidden_never_shows_and_outlasts_a_leave(
    member, url, api, signed_in, size, load, club
):
    client = signed_in(member)

    client.post(f"{url}join/", {"hidden": ""})
    assert size() == 1
    client.post(f"{url}leave/")
    client.put(f"{api}membership/", {"hidden": False}, JSON)
    load("memberships", "user,item,hidden", f"{member.person.key},{club.key},false")
    assert size() == 1
    assert client.patch(f"{api}membership/").status_code == 400

    assert client.patch(f"{api}membership/", {"hidden": False}, JSON).json()["member"]
    assert size() == 2
