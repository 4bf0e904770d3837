import pytest

from communities.actions import details, joining, ratings, roles
from communities.membership_data import MEMBERSHIP_HOLDINGS
from recommender.models import Person


def erase(person):
    for holding in MEMBERSHIP_HOLDINGS:
        holding.erase(person)


def claim(person, user):
    for holding in MEMBERSHIP_HOLDINGS:
        holding.move(person, user.person)


def export(user):
    return {holding.name: holding.export(user.person) for holding in MEMBERSHIP_HOLDINGS}


@pytest.fixture
def ghost(club, load):
    """An imported member of the club."""
    load("memberships", "user,item", f"ghost,{club.key}")
    return Person.objects.get(key="ghost")


def test_download_holds_memberships_and_ratings(club, boss):
    ratings.rate(boss, club, 4)

    held = export(boss)

    assert {"community": "Supper Club", "role": "owner"}.items() <= held["memberships"][0].items()
    assert held["community_ratings"][0]["stars"] == 4


def test_download_does_not_name_a_private_community_to_an_outsider(private, boss, member):
    roles.ban(boss, private, member.person)

    assert [row["community"] for row in export(member)["memberships"]] == [None]


def test_erasure_recounts_size_and_ratings(club, enrol, size):
    ann = enrol("ann")
    ratings.rate(ann, club, 1)

    erase(ann.person)

    assert (size(), club.rating_count, club.archived) == (1, 0, False)


def test_erased_last_owner_is_succeeded_by_the_senior_moderator(boss, enrol, status):
    senior, junior = enrol("senior", "moderator"), enrol("junior", "moderator")

    erase(boss.person)

    assert (status(senior), status(junior)) == ("owner", "moderator")


def test_community_without_an_heir_is_archived_and_can_be_asked_for(
    club, boss, enrol, url, signed_in
):
    ann = enrol("ann")

    erase(boss.person)

    page = signed_in(ann).get(f"{url}members/").text
    assert "This community is archived" in page
    assert "Ask to own it" in page


def test_claim_merges_memberships_and_counts_them_once(
    club, boss, ghost, enrol, load, size, status
):
    ann, other = enrol("ann"), details.create(boss, "Tea")
    load("communities", "item,owner", f"{other.key},ghost")

    claim(ghost, ann)

    assert (size(), status(ann), status(ann, other)) == (2, "member", "owner")
    assert not ghost.memberships.exists()


@pytest.mark.parametrize("who", ["imported", "account"])
def test_claim_does_not_lift_a_ban(club, boss, ghost, enrol, status, size, who):
    ann = enrol("ann")
    roles.ban(boss, club, ghost if who == "imported" else ann.person)

    claim(ghost, ann)

    assert (status(ann), size()) == ("banned", 1)


def test_claim_does_not_undo_a_leave(club, ghost, enrol, status):
    ann = enrol("ann")
    joining.leave(ann, club)

    claim(ghost, ann)

    assert status(ann) == "left"
