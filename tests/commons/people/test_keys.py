import re

import pytest
from django.core.management import CommandError
from django.test import Client, RequestFactory

from commons.accounts.actions.keys import create_key
from commons.accounts.authentication import KeyAuthentication
from commons.accounts.models import PersonalKey, User
from recommender.models import Person
from tests.commons.conftest import PASSWORD

ME = "/api/v1/me/"


def holder_of(key):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Api-Key {key}"})


@pytest.fixture
def key(ada):
    return create_key(ada, "script")[1]


def test_a_key_reads_and_writes_as_its_user_on_a_closed_site(town, ada, key, set_site):
    set_site(members_only=True)
    program = holder_of(key)
    assert program.get(ME).json()["username"] == "ada"
    assert program.get("/api/v1/catalogues/communities/related/?item=wine").status_code == 200
    assert program.put("/api/v1/communities/wine/membership/").status_code == 200
    assert ada.person.memberships.current().count() == 1
    assert program.get("/accounts/keys/").status_code == 302


def test_a_key_is_shown_once_stored_hashed_and_revocable(ada, bob, signed_in):
    client = signed_in(ada)
    key = re.search(
        r'value="(\w{8}\.\w{32})"', client.post("/accounts/keys/", {"name": "<i>"}).text
    )[1]
    prefix, secret = key.split(".")
    later = client.get("/accounts/keys/").text
    assert "&lt;i&gt;" in later
    assert secret not in later + client.get(ME + "keys/").text + str(
        PersonalKey.objects.values()[0]
    )

    assert signed_in(bob).post(f"/accounts/keys/{prefix}/revoke/").status_code == 404
    assert holder_of(key).get(ME).status_code == 200
    client.post(f"/accounts/keys/{prefix}/revoke/")
    assert holder_of(key).get(ME).status_code == 401


@pytest.mark.parametrize("bad", ["", "nonsense", "{prefix}.wrong", "{prefix}.é", "\0.x", "{key} x"])
def test_a_bad_key_is_a_401_even_where_none_is_needed(key, bad):
    answer = holder_of(bad.format(key=key, prefix=key[:8])).get("/api/v1/communities/")
    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Api-Key")


@pytest.mark.parametrize(
    ("model", "change"), [(Person, {"suspended": True}), (User, {"is_active": False})]
)
def test_a_key_dies_with_its_account(key, model, change):
    model.objects.update(**change)
    assert holder_of(key).get(ME).status_code == 401


def test_a_key_can_neither_mint_keys_nor_delete_the_account(ada, key, signed_in):
    assert holder_of(key).post(ME + "keys/", {"name": "more"}).status_code == 403
    assert holder_of(key).post(ME + "erasure/", {"password": PASSWORD}).status_code == 403
    minted = signed_in(ada).post(ME + "keys/", {"name": "more"}).json()["key"]
    assert holder_of(minted).get(ME + "keys/").json()["count"] == 2


def test_recognising_a_key_takes_one_query(ada, key, django_assert_num_queries):
    request = RequestFactory().get("/", headers={"Authorization": f"api-key {key}"})
    with django_assert_num_queries(1):
        user, _prefix = KeyAuthentication().authenticate(request)
        assert (user.person_id, user.is_staff) == (ada.person_id, False)


def test_the_command_prints_the_key_alone(ada, command):
    ((key,),) = command("api_key", "nightly", "--user", "ADA")
    assert holder_of(key).get(ME).json()["username"] == "ada"
    with pytest.raises(CommandError, match="no account"):
        command("api_key", "nightly", "--user", "nobody")
    with pytest.raises(CommandError, match="1 to 50"):
        command("api_key", "x" * 51, "--user", "ada")


def test_the_schema_describes_the_key(client, db):
    schema = client.get("/api/v1/schema/?format=json").json()
    assert schema["components"]["securitySchemes"]["apiKey"]["name"] == "Authorization"
    assert {"apiKey": []} in schema["paths"][ME]["get"]["security"]
