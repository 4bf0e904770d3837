import pytest

from communities.actions import joining, ratings, roles
from communities.models.community import recount
from communities.models.rating import shown_average
from recommender.models import Person

JSON = "application/json"


@pytest.fixture
def shown(client, api):
    return lambda: [client.get(api).json()[name] for name in ("rating", "ratings")]


@pytest.fixture
def raters(club, enrol):
    users = [enrol(f"user{n}") for n in range(5)]
    for user, stars in zip(users, (5, 4, 4, 4, 3), strict=True):
        ratings.rate(user, club, stars)
    return users


def test_member_sets_changes_and_clears_without_a_page_load(boss, url, api, signed_in, shown):
    client = signed_in(boss)

    def press(stars):
        return client.post(f"{url}rate/", {"stars": stars}, headers={"HX-Request": "true"}).text

    press(2)
    fragment = press(4)
    assert "<html" not in fragment
    assert 'aria-label="4 stars" aria-pressed="true"' in fragment
    assert (client.get(f"{api}rating/").json(), shown()) == ({"stars": 4}, [None, 1])
    press("")
    assert (client.get(f"{api}rating/").status_code, shown()) == (404, [None, 0])


def test_header_shows_the_average_and_the_count(raters, url, client):
    page = client.get(url).text

    assert "<strong>4.0</strong>" in page
    assert "5 ratings" in page


@pytest.mark.parametrize("stars", [0, 6, 2.5, "many"])
def test_only_one_to_five_stars_are_taken(club, boss, url, api, signed_in, stars):
    signed_in(boss).post(f"{url}rate/", {"stars": stars})

    assert signed_in(boss).put(f"{api}rating/", {"stars": stars}, JSON).status_code == 400
    assert not club.ratings.exists()


def test_only_members_rate(member, api, signed_in):
    assert signed_in(member).put(f"{api}rating/", {"stars": 1}, JSON).status_code == 403


def test_rating_counts_only_while_its_membership_does(club, boss, raters, shown):
    joining.set_hidden(raters[0], club, True)
    assert shown() == [None, 4]
    joining.leave(raters[1], club)
    roles.ban(boss, club, raters[2].person)
    Person.objects.filter(pk=raters[3].person_id).update(suspended=True)
    recount([club.pk])
    assert shown() == [None, 1]

    joining.join(raters[1], club)
    assert shown() == [None, 2]


def test_small_group_gives_away_nobodys_rating():
    assert shown_average(4, 16) is None
    # Five who all give five stars look like three who do and two who give four.
    assert shown_average(5, 25) == shown_average(5, 23)
    assert shown_average(5, 5) == shown_average(5, 7)
    # A sixth rating of 3, 4 or 5 leaves the average where it was.
    assert {shown_average(6, 20 + stars) for stars in (3, 4, 5)} == {shown_average(5, 20)}
    assert shown_average(20, 86) == 4.3
