from datetime import timedelta
from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from commons.accounts.models import User
from commons.site.models import CacheEntry

PRIVATE_PAGE = "/accounts/profile/"


@pytest.mark.parametrize("login", ["ada", "ADA", "Ada@Example.org"])
def test_a_username_or_an_address_signs_in(make_account, sign_in, login):
    make_account("ada")
    assert not sign_in(login, "wrong")
    assert sign_in(login)


def test_a_wrong_password_is_not_ticked_as_valid(client, db):
    page = client.post("/accounts/login/", {"login": "ada", "password": "wrong"}).text
    assert "The username or the password is wrong." in page
    assert "is-valid" not in page


def test_createsuperuser_makes_an_account_that_can_sign_in(sign_in, with_mail, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "secret")
    options = ["--noinput", "--email", "Root@example.org", "--username"]
    call_command("createsuperuser", *options, "root", stdout=StringIO())
    assert sign_in("root@example.org", "secret")
    assert not EmailAddress.objects.filter(verified=True).exists()
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", *options, "ROOT")


def test_adding_mail_locks_no_member_out(make_account, sign_in, with_mail):
    make_account("ada", last_login=timezone.now())
    assert sign_in("ada")


def test_signing_out_kills_a_copy_of_the_cookie(make_user, signed_in):
    client, copy = signed_in(make_user("ada")), Client()
    copy.cookies["sessionid"] = client.cookies["sessionid"].value
    client.get("/accounts/logout/")
    assert copy.get(PRIVATE_PAGE).status_code == 200
    client.post("/accounts/logout/")
    assert copy.get(PRIVATE_PAGE).status_code == 302


def test_a_closed_account_is_signed_out_at_once(make_user, signed_in):
    client = signed_in(make_user("ada"))
    User.objects.update(is_active=False)
    assert client.get(PRIVATE_PAGE).status_code == 302


def test_an_expired_session_is_refused_and_later_cleared_away(make_user, signed_in):
    client = signed_in(make_user("ada"))
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=2))
    assert client.get(PRIVATE_PAGE).status_code == 302
    signed_in(make_user("bob"))
    assert Session.objects.count() == 1


def test_a_signed_in_page_costs_four_reads_and_no_write(make_user, signed_in):
    client = signed_in(make_user("ada"))
    with CaptureQueriesContext(connection) as queries:
        assert "ada" in client.get("/accounts/logout/").text
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * 4


def test_guessing_locks_one_account_and_not_its_neighbours(make_account, sign_in):
    make_account("ada")
    make_account("bob")
    for _ in range(10):
        sign_in("ada", "wrong")
    assert not sign_in("ada")
    assert sign_in("bob")
    assert CacheEntry.objects.exists(), "the counts must be where every process sees them"


def test_behind_a_proxy_each_visitor_has_a_limit_of_their_own(client, settings, db):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.ACCOUNT_RATE_LIMITS = 1, {"signup": "1/m/ip"}
    answers = [
        client.post("/accounts/signup/", headers={"X-Forwarded-For": chain}).status_code
        for chain in ("192.0.2.1", "192.0.2.2", "192.0.2.99, 192.0.2.1")
    ]
    assert answers == [200, 200, 429]


def test_a_flood_gets_a_page_that_says_to_wait(client, settings, db):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    client.post("/accounts/signup/")
    page = client.post("/accounts/signup/")
    assert (page.status_code, "Too many attempts" in page.text) == (429, True)


def test_the_sign_in_link_comes_back_to_the_page(client, make_user):
    page = f"/people/{make_user('ada').person_id}/"
    assert f'href="/accounts/login/?next={page}"' in client.get(page).text
