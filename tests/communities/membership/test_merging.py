import pytest

from communities.actions import details, joining, merging, ratings, roles
from communities.merging import MOVERS
from communities.models import Community
from recommender.errors import Forbidden, Refused

JSON = "application/json"


@pytest.fixture
def founder(make_user):
    return make_user("founder")


@pytest.fixture
def twin(load, founder):
    """A duplicate of the club, with the key `twin`, owned by `founder`."""
    load("communities", "item,title,owner", f"twin,Supper Clubbers,{founder.person.key}")
    return Community.objects.get(key="twin")


def test_staff_pick_preview_and_merge(
    club, twin, staff, url, signed_in, status, founder, boss, size
):
    client, pair = signed_in(staff), f"/staff/merge/?duplicate=twin&survivor={club.slug}"

    assert "?duplicate=twin" in client.get("/staff/merge/", {"q": "supper"}).text
    picking = client.get("/staff/merge/", {"duplicate": "twin", "q": f"http://testserver{url}"})
    assert f"survivor={club.slug}" in picking.text
    assert "1, as moderators" in client.get(pair).text
    assert size() == 1
    assert client.post(pair).url == url

    assert (status(boss), status(founder), size()) == ("owner", "moderator", 2)
    assert list(Community.objects.listed()) == [club]


def test_ban_and_hidden_flag_win_from_either_side(club, twin, staff, enrol, status, size):
    users = banned_here, banned_there, shy_here, shy_there, both = [enrol(n) for n in "abcde"]
    for user in users:
        joining.join(user, twin)
    roles.ban(staff, club, banned_here.person)
    roles.ban(staff, twin, banned_there.person)
    joining.set_hidden(shy_here, club, True)
    joining.set_hidden(shy_there, twin, True)
    assert merging.preview(staff, twin, club).expelled == 2

    merging.merge(staff, twin, club)

    assert [status(user) for user in users] == ["banned"] * 2 + ["member"] * 3
    assert {m.person.name for m in club.memberships.counted()} == {"boss", "founder", "e"}
    assert (size(), size(twin)) == (3, 0)
    assert status(both, twin) == "left"


def test_duplicates_owner_takes_over_a_survivor_left_without_one(
    club, twin, staff, boss, founder, status
):
    roles.ban(founder, twin, boss.person)
    assert merging.preview(staff, twin, club).expelled_owners == 1

    merging.merge(staff, twin, club)

    assert (status(boss), status(founder)) == ("banned", "owner")


def test_ratings_move_and_each_person_keeps_one(club, twin, staff, boss, founder):
    joining.join(boss, twin)
    for user, community, stars in ((boss, club, 5), (boss, twin, 1), (founder, twin, 3)):
        ratings.rate(user, community, stars)

    merged = merging.merge(staff, twin, club)

    assert (merged.rating_count, merged.rating_total) == (2, 8)


def test_failing_mover_undoes_the_whole_merge(club, twin, staff, founder, status, monkeypatch):
    def fail(duplicate, survivor):
        raise Refused(f"{duplicate} to {survivor}")

    monkeypatch.setattr(merging, "MOVERS", [*MOVERS, fail])

    with pytest.raises(Refused, match="Supper Clubbers to Supper Club"):
        merging.merge(staff, twin, club)
    assert (status(founder), status(founder, twin)) == ("left", "owner")


def test_old_address_redirects_those_who_may_see_the_survivor(
    club, twin, staff, boss, url, signed_in, client
):
    signed_in(staff).post("/api/v1/communities/twin/merge/", {"into": club.slug}, JSON)

    assert client.get("/c/twin/members/?q=a").url == f"{url}members/?q=a"
    assert client.get("/api/v1/communities/twin/").json()["slug"] == club.slug
    details.edit(boss, club, visibility="private")
    assert client.get("/c/twin/").status_code == 404
    assert signed_in(boss).get("/c/twin/").url == url


def test_old_address_follows_a_second_merge(club, twin, staff, client):
    last = details.create(staff, "Suppers")

    merging.merge(staff, twin, club)
    merging.merge(staff, club, last)

    assert client.get("/c/twin/").url == last.get_absolute_url()


def test_imported_ratings_follow_a_merge_then_and_later(club, twin, staff, load, command):
    load("ratings", "user,item,value", "ann,twin,4")
    merging.merge(staff, twin, club)
    load("ratings", "user,item,value", "ann,twin,4", "bob,twin,2")

    rated = [row[:3] for row in command("export", "ratings")[1:]]
    assert rated == [["ann", club.key, "4"], ["bob", club.key, "2"]]


def test_import_with_the_old_key_feeds_the_survivor(club, twin, staff, load, command, size):
    merging.merge(staff, twin, club)
    rows = ["new,twin,1,", "both,twin,2,", f"both,{club.key},3,", "shy,twin,,yes"]
    rows.append(f"shy,{club.key},,no")

    exports = []
    for _time in range(2):
        load("communities", "item,title,owner", "twin,Back Again,helper")
        load("memberships", "user,item,activity,hidden", *rows)
        exports.append(command("export", "memberships"))

    stored = {m.person.key: (m.activity, m.hidden, m.role) for m in club.memberships.all()}
    assert [stored[key] for key in ("new", "both", "shy", "helper")] == [
        (1, False, 0),
        (3, False, 0),
        (0, True, 0),
        (0, False, 1),
    ]
    assert exports[0] == exports[1]
    assert (size(), size(twin)) == (5, 0)
    assert [c.title for c in Community.objects.listed()] == ["Supper Club"]
    assert {row[0] for row in command("export", "communities")[1:]} == {club.key}


def test_private_community_merges_only_with_another(private, twin, staff, size):
    for pair in ((private, twin), (twin, private)):
        with pytest.raises(Refused, match="Only one of the two is private"):
            merging.merge(staff, *pair)

    merging.merge(staff, details.edit(staff, twin, visibility="private"), private)

    assert size() == 2


def test_only_staff_merge_and_never_into_itself(club, twin, boss, staff, api, signed_in):
    with pytest.raises(Forbidden):
        merging.merge(boss, twin, club)
    with pytest.raises(Refused, match="two different"):
        merging.merge(staff, club, club)

    assert signed_in(boss).get(f"{api}merge/", {"into": "twin"}).status_code == 403
    assert signed_in(staff).get(f"{api}merge/", {"into": "twin"}).json()["members"] == 1
