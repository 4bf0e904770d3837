import pytest

from communities.actions import admission, joining, roles
from communities.discussions.actions.writing import start_topic
from communities.models import Membership
from recommender.errors import Forbidden, Refused
from recommender.models import Person

JSON = "application/json"
Role = Membership.Role


def test_owner_appoints_by_page_and_by_api(boss, enrol, url, api, signed_in, status, told):
    ann, bob = enrol("ann"), enrol("bob")

    signed_in(boss).post(f"{url}manage/people/{ann.person_id}/role/", {"role": 1})
    signed_in(boss).patch(f"{api}members/{bob.person_id}/", {"role": "owner"}, JSON)

    assert (status(ann), status(bob)) == ("moderator", "owner")
    assert told(ann) == ["You are now a moderator of Supper Club"]


@pytest.mark.parametrize("action", [roles.remove, roles.ban])
def test_moderator_acts_on_members_only(club, boss, enrol, status, action):
    moderator, peer, ann = enrol("mod", "moderator"), enrol("peer", "moderator"), enrol("ann")

    for actor, subject in ((moderator, boss), (moderator, peer), (ann, moderator)):
        with pytest.raises(Forbidden):
            action(actor, club, subject.person)
    action(moderator, club, ann.person)

    assert status(ann) in ("left", "banned")


def test_moderator_can_step_down_but_give_no_role(club, enrol, status):
    moderator, ann = enrol("mod", "moderator"), enrol("ann")

    for subject, role in ((ann, Role.MODERATOR), (moderator, Role.OWNER)):
        with pytest.raises(Forbidden):
            roles.set_role(moderator, club, subject.person, role)
    roles.set_role(moderator, club, moderator.person, Role.MEMBER)

    assert status(moderator) == "member"


def test_removed_moderator_comes_back_as_a_member(club, boss, enrol, status):
    moderator = enrol("mod", "moderator")

    roles.remove(boss, club, moderator.person)
    joining.join(moderator, club)

    assert status(moderator) == "member"


def test_person_without_an_account_gets_no_role(club, boss, load):
    load("memberships", "user,item", f"ghost,{club.key}")

    with pytest.raises(Refused, match="can sign in"):
        roles.set_role(boss, club, Person.objects.get(key="ghost"), Role.OWNER)


def test_banned_person_has_no_way_back(club, boss, enrol, url, api, signed_in, load, status, size):
    ann = enrol("ann")
    client = signed_in(ann)
    signed_in(boss).put(f"{api}bans/{ann.person_id}/")

    client.post(f"{url}leave/")
    assert client.post(f"{url}join/").status_code == 403
    assert client.put(f"{api}membership/", {"hidden": True}, JSON).status_code == 403
    assert client.put(f"/api/v1/invitations/{club.slug}/").status_code == 404
    assert client.delete(f"{api}bans/{ann.person_id}/").status_code == 403
    with pytest.raises(Refused, match="banned"):
        admission.invite(boss, club, "ann")
    roles.remove(boss, club, ann.person)
    load("memberships", "user,item", f"{ann.person.key},{club.key}")
    load("communities", "item,owner", f"{club.key},{ann.person.key}")

    assert (status(ann), size()) == ("banned", 1)
    assert "You are banned" in client.get(url).text


def test_lifting_a_ban_lets_them_join_again(club, boss, enrol, url, signed_in, status):
    ann = enrol("ann")
    roles.ban(boss, club, ann.person)
    unban = f"{url}manage/people/{ann.person_id}/unban/"

    assert unban in signed_in(boss).get(f"{url}manage/people/").text
    signed_in(boss).post(unban)

    assert status(ann) == "left"
    assert joining.join(ann, club).is_current


def test_manager_bans_a_hidden_member_without_learning_of_them(
    club, boss, enrol, member, url, signed_in, status
):
    shy, client = enrol("shy", hidden=True), signed_in(boss)

    for user in (shy, member):
        page = client.get(f"{url}manage/people/", {"username": user.username}, follow=True)
        assert "Not in the member list" in page.text
        with pytest.raises(Refused, match="in the member list"):
            roles.set_role(boss, club, user.person, Role.MODERATOR)
        client.post(f"{url}manage/people/{user.person_id}/ban/")

    assert status(shy) == status(member) == "banned"


@pytest.mark.parametrize("role", ["", "7", "owner"])
def test_bad_role_changes_nothing(boss, enrol, url, signed_in, status, role):
    ann = enrol("ann")

    response = signed_in(boss).post(f"{url}manage/people/{ann.person_id}/role/", {"role": role})

    assert (response.status_code, status(ann)) == (302, "member")


def test_post_leads_managers_alone_to_its_hidden_author(club, boss, enrol, url, signed_in):
    shy = enrol("shy", hidden=True)
    topic = start_topic(shy, club, "Cheap watches", "Buy now").get_absolute_url()
    link = f"{url}manage/people/{shy.person_id}/"

    assert link in signed_in(boss).get(topic, follow=True).text
    assert link not in signed_in(enrol("ann")).get(topic, follow=True).text
