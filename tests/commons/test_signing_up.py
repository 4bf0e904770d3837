import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from commons.accounts import actions
from commons.accounts.models import User
from recommender.errors import Refused


def test_without_mail_signing_up_signs_in_and_pretends_nothing(sign_up, mailoutbox):
    page = sign_up()
    assert "You are signed in as ada" in page.text
    assert "was sent" not in page.text
    assert not mailoutbox
    assert not EmailAddress.objects.get().verified


def test_with_mail_the_address_is_verified_first(client, sign_up, sign_in, with_mail, link_in):
    assert "Check your mail" in sign_up().text
    assert not sign_in("ada", client=Client())
    link = link_in(with_mail[0].body)
    assert "Yes, verify it" in client.get(link).text
    assert not EmailAddress.objects.get().verified
    assert "You are signed in as ada" in client.post(link, follow=True).text
    assert EmailAddress.objects.get().verified


def test_with_mail_a_taken_address_is_revealed_only_to_its_owner(make_account, sign_up, with_mail):
    make_account("ada")
    assert "Check your mail" in sign_up("eve", email="ada@example.org").text
    assert "already has an account" in with_mail[0].body
    assert User.objects.count() == 1


def test_a_failed_mail_is_reported_and_sent_again(sign_up, sign_in, with_mail, mail_server_down):
    page = sign_up().text
    assert "could not be sent" in page
    assert "Check your mail" not in page
    mail_server_down()
    assert not sign_in("ada")
    assert len(with_mail) == 1


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"username": "ADA"}, "This username is taken"),
        ({"username": "eve@example.org", "email": "eve@example.org"}, "Start with a letter"),
        ({"username": "аda", "email": "eve@example.org"}, "Start with a letter"),
        ({"email": "ADA@example.org"}, "Another account has this address"),
        ({"email": "e" * 250 + "@example.org"}, "at most 254"),
        ({"password1": "short"}, "too short"),
        ({"password1": "password123"}, "too common"),
        ({"password1": "eve@example.org"}, "too similar"),
    ],
)
def test_a_bad_field_is_explained(make_account, sign_up, fields, complaint):
    make_account("ada")
    assert complaint in sign_up(**{"username": "eve"} | fields).text
    assert User.objects.count() == 1


def test_one_username_taken_twice_at_once_makes_one_account(at_once):
    names = ("ada", "Ada")
    attempts = [lambda n=n: actions.sign_up(n, f"{n}@example.org", "secret") for n in names]
    assert at_once(*attempts) == User.objects.count() == 1


def test_a_site_by_invitation_has_no_sign_up(client, set_site, sign_up):
    set_site(sign_up="invitation")
    assert "By invitation only" in sign_up().text
    assert "/accounts/signup/" not in client.get("/accounts/login/").text
    with pytest.raises(Refused):
        actions.sign_up("ada", "ada@example.org", "secret")
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("email", "admitted"),
    [
        ("ada@Example.EDU", True),
        ("ada@bücher.example", True),
        ("ada@cs.example.edu", False),
        ("ada@notexample.edu", False),
        ("ada@example.edu.example.org", False),
        ('"ada@example.edu"@example.org', False),
    ],
)
def test_the_domain_policy_admits_only_its_domains(set_site, sign_up, with_mail, email, admitted):
    set_site(sign_up="domains", domains="example.edu\nxn--bcher-kva.example")
    assert ("takes only addresses at example.edu" in sign_up(email=email).text) != admitted
    assert User.objects.exists() == admitted


def test_without_mail_the_domain_policy_needs_an_invitation(set_site, sign_up, staff, signed_in):
    set_site(sign_up="domains", domains="example.org")
    assert "By invitation only" in sign_up().text
    assert "admits only people whom you invite" in signed_in(staff).get("/staff/settings/").text
