import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

EMAIL_PAGE = "/accounts/email/"


@pytest.fixture
def ada(client, make_account, sign_in):
    user = make_account("ada", last_login=timezone.now())
    EmailAddress.objects.create(user=user, email=user.email, primary=True)
    sign_in("ada")
    client.post("/accounts/reauthenticate/", {"password": "plum-ladder-91"})
    return user


def add_address(client, email):
    return client.post(EMAIL_PAGE, {"action_add": "", "email": email}, follow=True).text


def addresses(user):
    return dict(user.emailaddress_set.values_list("email", "verified"))


def test_the_display_name_shows_on_the_profile_as_text(client, ada):
    client.post("/accounts/profile/", {"name": " Ada  <b>L</b> "})
    assert "Ada &lt;b&gt;L&lt;/b&gt;" in client.get(f"/people/{ada.person_id}/").text


def test_changing_the_password_signs_other_browsers_out(client, ada, signed_in):
    other = signed_in(ada)
    new = {"password1": "quince-rope-17", "password2": "quince-rope-17"}
    client.post("/accounts/password/change/", new | {"oldpassword": "wrong"})
    assert other.get(EMAIL_PAGE).status_code == 200
    client.post("/accounts/password/change/", new | {"oldpassword": "plum-ladder-91"})
    assert (client.get(EMAIL_PAGE).status_code, other.get(EMAIL_PAGE).status_code) == (200, 302)


def test_without_mail_an_address_changes_at_once_and_unverified(client, ada):
    ada.emailaddress_set.update(verified=True)
    assert "was sent" not in add_address(client, "new@example.org")
    ada.refresh_from_db()
    assert (ada.email, addresses(ada)) == ("new@example.org", {"new@example.org": False})


def test_without_mail_another_accounts_address_is_refused(client, ada, make_account):
    assert "Another account has this address" in add_address(client, make_account("bob").email)


def test_without_mail_asking_for_a_link_says_that_there_is_none(client, ada):
    page = client.post(EMAIL_PAGE, {"action_send": "", "email": ada.email}, follow=True)
    assert "This site does not send mail." in page.text


def test_with_mail_a_new_address_is_verified_by_its_link(client, ada, with_mail, link_in):
    add_address(client, "new@example.org")
    assert with_mail[0].to == ["new@example.org"]
    client.post(link_in(with_mail[0].body))
    assert addresses(ada) == {"ada@example.org": False, "new@example.org": True}


def test_the_domain_rule_holds_for_a_new_address(client, ada, with_mail, set_site):
    set_site(sign_up="domains", domains="example.edu")
    assert "takes only addresses at example.edu" in add_address(client, "ada@example.com")
    assert not with_mail


def test_the_last_address_stays(client, ada):
    client.post(EMAIL_PAGE, {"action_remove": "", "email": ada.email})
    assert addresses(ada) == {"ada@example.org": False}


def test_changing_the_address_asks_for_the_password(make_account, signed_in):
    bob = make_account("bob")
    client = signed_in(bob)
    asked = client.post(EMAIL_PAGE, {"action_add": "", "email": "new@example.org"})
    assert "new@example.org" not in addresses(bob)
    assert "Confirm that it is you" in client.get(asked.url).text
    client.post(asked.url, {"password": "plum-ladder-91"}, follow=True)
    assert addresses(bob) == {"new@example.org": False}
