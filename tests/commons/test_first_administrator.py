import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from commons.accounts.actions import create_first_administrator, first_administrator_link
from commons.accounts.models import AdministratorLink, User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("policy", ["anyone", "domains", "invitation"])
def test_the_link_works_on_any_site(set_site, sign_up, mail_server_down, policy):
    set_site(sign_up=policy, domains="example.edu", members_only=True)
    page = sign_up(at=first_administrator_link())
    assert page.request["PATH_INFO"] == "/staff/settings/"
    assert User.objects.get().is_superuser
    assert not EmailAddress.objects.get().verified


def test_the_link_survives_a_mistake_and_works_once(sign_up):
    link = first_administrator_link()
    assert "too short" in sign_up(at=link, password1="x").text
    sign_up(at=link)
    assert sign_up("eve", at=link, client=Client()).status_code == 404
    assert first_administrator_link() is None


def test_the_link_dies_for_good_once_there_is_staff(client, make_user):
    link = first_administrator_link()
    make_user("root", is_staff=True)
    assert client.get(link).status_code == 404
    User.objects.update(is_active=False)
    assert client.get(link).status_code == 404
    assert client.get(first_administrator_link()).status_code == 200


def test_a_guessed_link_does_nothing(sign_up):
    first_administrator_link()
    stored = AdministratorLink.objects.get().digest
    assert sign_up(at=f"/accounts/first/{stored}/").status_code == 404


@pytest.mark.parametrize("links", [1, 2])
def test_two_uses_at_once_make_one_administrator(at_once, links):
    for _ in range(links):
        first_administrator_link()
    one, other = AdministratorLink.objects.first(), AdministratorLink.objects.last()
    succeeded = at_once(
        lambda: create_first_administrator("ada", "ada@example.org", "secret", one),
        lambda: create_first_administrator("bob", "bob@example.org", "secret", other),
    )
    assert succeeded == User.objects.count() == 1
