import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from commons.accounts import actions
from commons.accounts.models import Invitation, User
from recommender.errors import Forbidden

PAGE = "/staff/invitations/"


@pytest.mark.parametrize("policy", ["invitation", "domains"])
def test_an_invitation_admits_one_person(staff, signed_in, set_site, sign_up, link_in, policy):
    set_site(sign_up=policy, domains="example.edu", members_only=True)
    link = link_in(signed_in(staff).post(PAGE).text)
    assert "You are signed in as ada" in sign_up(at=link).text
    assert not User.objects.get(username="ada").is_staff
    assert sign_up("eve", at=link, client=Client()).status_code == 404


def test_the_link_is_shown_once_and_not_stored(staff, signed_in, link_in):
    client = signed_in(staff)
    token = link_in(client.post(PAGE).text).split("/")[-2]
    assert token not in client.get(PAGE).text + str(list(Invitation.objects.values()))


def test_an_invitation_for_an_address_signs_up_only_that_address(staff, sign_up):
    sign_up(at=actions.invite(staff, "Guest@example.org"), email="other@example.org")
    address = EmailAddress.objects.get(user__username="ada")
    assert (address.email, address.verified) == ("guest@example.org", False)


def test_with_mail_the_invitation_is_mailed(staff, signed_in, with_mail, link_in, client):
    assert "was mailed to" in signed_in(staff).post(PAGE, {"email": "ada@example.org"}).text
    assert with_mail[0].to == ["ada@example.org"]
    assert "You are invited" in client.get(link_in(with_mail[0].body)).text


def test_without_mail_staff_pass_the_link_on(staff, signed_in):
    assert "Pass this link on" in signed_in(staff).post(PAGE, {"email": "ada@example.org"}).text


def test_when_the_mail_fails_staff_still_get_the_link(staff, signed_in, mail_server_down):
    page = signed_in(staff).post(PAGE, {"email": "ada@example.org"}).text
    assert "could not be sent" in page
    assert "Pass this link on" in page


def test_a_members_address_cannot_be_invited(staff, signed_in, make_account):
    page = signed_in(staff).post(PAGE, {"email": make_account("ada").email})
    assert "already has an account" in page.text


def test_a_revoked_invitation_is_dead(staff, signed_in, client):
    link = actions.invite(staff)
    signed_in(staff).post(f"{PAGE}{Invitation.objects.get().pk}/revoke/")
    assert client.get(link).status_code == 404


def test_an_expired_invitation_is_dead_and_unlisted(staff, signed_in, client):
    link = actions.invite(staff, "ada@example.org")
    assert "ada@example.org" in signed_in(staff).get(PAGE).text
    Invitation.objects.update(expires=timezone.now())
    assert client.get(link).status_code == 404
    assert "ada@example.org" not in signed_in(staff).get(PAGE).text


def test_inviting_an_address_again_replaces_its_link(staff, client):
    links = [actions.invite(staff, "ada@example.org") for _ in range(2)]
    assert [client.get(link).status_code for link in links] == [404, 200]


def test_a_member_can_neither_invite_nor_revoke(make_user):
    ada = make_user("ada")
    with pytest.raises(Forbidden):
        actions.invite(ada)
    with pytest.raises(Forbidden):
        actions.revoke_invitation(ada, 1)


def test_two_uses_at_once_make_one_account(at_once, staff):
    actions.invite(staff)
    invitation = Invitation.objects.get()
    succeeded = at_once(
        lambda: actions.sign_up("ada", "ada@example.org", "secret", invitation),
        lambda: actions.sign_up("bob", "bob@example.org", "secret", invitation),
    )
    assert succeeded == User.objects.filter(is_staff=False).count() == 1
