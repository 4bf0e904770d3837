import pytest

from communities.actions import admission, details, joining
from recommender.errors import Forbidden, Refused
from recommender.models import Block

JSON = "application/json"
OWN = "/communities/invitations/"


def test_invitee_sees_the_name_only_until_they_accept(
    private, boss, member, url, signed_in, status
):
    details.edit(boss, private, text="The password is swordfish")
    signed_in(boss).post(f"{url}manage/invitations/", {"username": "MIA"})
    client = signed_in(member)

    for page in (client.get(OWN).text, client.get("/api/v1/invitations/").text):
        assert "Supper Club" in page
        assert "swordfish" not in page
        assert "boss" not in page
    assert client.get(url).status_code == 404
    assert "swordfish" in client.post(f"{OWN}{private.slug}/accept/", follow=True).text
    assert status(member) == "member"


def test_invitation_skips_the_queue(moderated, boss, member, status):
    admission.invite(boss, moderated, "mia")
    joining.join(member, moderated)

    assert status(member) == "member"


def test_inviting_someone_who_asked_lets_them_in(moderated, boss, member):
    joining.join(member, moderated)

    assert admission.invite(boss, moderated, "mia").is_current


def test_declined_invitation_is_gone(private, boss, member, api, signed_in):
    client, invitation = signed_in(member), f"/api/v1/invitations/{private.slug}/"
    assert signed_in(boss).post(f"{api}invitations/", {"username": "mia"}, JSON).status_code == 201

    assert client.delete(invitation).status_code == 204
    assert client.put(invitation).json() == client.put("/api/v1/invitations/none/").json()


def test_declining_on_a_stale_page_keeps_the_membership(private, boss, member, signed_in, status):
    admission.invite(boss, private, "mia")

    signed_in(member).put(f"/api/v1/invitations/{private.slug}/", {"hidden": True}, JSON)
    signed_in(member).post(f"{OWN}{private.slug}/decline/")

    assert status(member) == "member"
    assert private.memberships.counted().count() == 1


def test_revoked_invitation_leaves_no_trace(private, boss, member, url, signed_in, told):
    admission.invite(boss, private, "mia")
    admission.invite(boss, private, "mia")
    assert told(member) == ["You are invited to join Supper Club"]

    signed_in(boss).post(f"{url}manage/invitations/{member.person_id}/revoke/")

    assert signed_in(member).post(f"{OWN}{private.slug}/accept/").status_code == 404
    assert told(member) == []


def test_block_and_hidden_member_look_like_an_unknown_username(club, boss, enrol, make_user):
    enrol("shy", hidden=True)
    Block.objects.create(person=make_user("blocker").person, blocked=boss.person)
    Block.objects.create(person=boss.person, blocked=make_user("blocked").person)

    for username in ("nobody", "shy", "blocker", "blocked"):
        with pytest.raises(Refused, match="Nobody with that username"):
            admission.invite(boss, club, username)


def test_only_managers_invite(club, enrol, member):
    with pytest.raises(Forbidden):
        admission.invite(enrol("ann"), club, "mia")

    assert admission.invite(enrol("mod", "moderator"), club, "mia").is_waiting


@pytest.mark.parametrize("answer", [joining.join, joining.decline_invitation])
def test_answered_invitation_leaves_the_notifications(answer, private, boss, member, told):
    admission.invite(boss, private, member.username)
    assert told(member) == ["You are invited to join Supper Club"]

    answer(member, private)

    assert told(member) == []
