import pytest
from django.urls import path

from communities.models.community import CommunityQuerySet
from communities.models.membership import MembershipQuerySet
from socialsite import urls, views
from tests.privacy.walking import fill, leaks, listed, served

HOW_TO_ADD = (
    "Add these routes to tests/privacy/routes.txt, each with whatever query or form could make it "
    "show a secret. A new parameter needs an entry in `values`, in tests/privacy/conftest.py:\n"
)
# These know nothing of a place in a community, so the stranger speaks for those who have one.
ELSEWHERE = (
    *("/course", "/instructors/", "/api/docs/"),
    *(f"/api/v1/{each}" for each in ("schema", "course", "instructors", "programs", "workbench")),
    *(f"/api/v1/me/{each}" for each in ("advice", "plans", "programs", "record", "schedule")),
)


def unknown(patterns=None):
    return sorted(served(patterns).keys() - dict(listed()).keys())


def test_every_route_is_walked():
    if missing := unknown():
        pytest.fail(HOW_TO_ADD + "\n".join(missing))


def test_every_walked_route_exists():
    assert dict(listed()).keys() - served().keys() == set()


@pytest.mark.parametrize("who", ["visitor", "stranger", "owner", "former", "banned", "key_holder"])
def test_outsider_learns_no_secret(who, client_of, secrets, values):
    skip = ELSEWHERE if who in ("owner", "former", "banned") else ()

    if found := list(leaks(client_of(who), secrets, values, skip=skip)):
        pytest.fail("\n".join(found))


def test_fragments_for_htmx_hold_no_secret(client_of, secrets, values):
    client = client_of("owner")
    client.defaults.update(HTTP_HX_REQUEST="true", HTTP_HX_TARGET="results")

    assert list(leaks(client, secrets, values, only=("/c/", "/communities/", "/search/"))) == []


def test_new_route_is_noticed():
    added = path("c/<slug:slug>/door/", views.home)

    assert "/c/<slug>/door/" in unknown([*urls.urlpatterns, added])


def test_walk_finds_the_secrets_that_an_insider_sees(client_of, secrets, values):
    found = "\n".join(leaks(client_of("keeper"), secrets, values, only="/search/"))

    for name in ("title", "description", "key", "picture", "topic"):
        assert f"shows the {name}" in found


def test_walk_notices_a_hidden_member_in_a_list(client_of, secrets, values, monkeypatch):
    monkeypatch.setattr(MembershipQuerySet, "counted", MembershipQuerySet.current)

    found = leaks(client_of("visitor"), secrets, values, only="/api/v1/communities/<slug>/members/")

    assert "GET /api/v1/communities/wine/members/? shows the member" in found


def test_walk_notices_a_refusal_that_admits_the_community_exists(
    client_of, secrets, values, monkeypatch
):
    monkeypatch.setattr(CommunityQuerySet, "visible_to", lambda self, viewer: self)

    (found,) = leaks(client_of("stranger"), secrets, values, "/api/v1/communities/<slug>/places/")

    assert "differs from its decoy: -403 +404" in found


def test_no_endpoint_forbids_a_visitor_who_could_sign_in(client, values):
    public = {name: each[-1] if isinstance(each, tuple) else each for name, each in values.items()}
    endpoints = [route for route in served() if route.startswith("/api/") and "schema" not in route]

    answers = {route: client.get(fill(route, public)) for route in endpoints}

    assert [route for route, answer in answers.items() if answer.status_code == 403] == []
    assert answers["/api/v1/notifications/"]["WWW-Authenticate"] == "Api-Key"
