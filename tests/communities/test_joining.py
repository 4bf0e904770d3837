from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from communities.actions import joining
from communities.models import Community
from recommender.errors import Refused

HTMX = {"HX-Request": "true"}


def size(key):
    return Community.objects.get(key=key).size


def test_join_and_leave_swap_the_button_alone(town, member, signed_in):
    client = signed_in(member)

    joined = client.post("/c/wine/join/", headers=HTMX).text
    left = client.post("/c/wine/leave/", headers=HTMX).text

    assert "<html" not in joined
    assert "11 members" in joined
    assert "/c/wine/leave/" in joined
    assert "10 members" in left


def test_join_without_scripts_returns_to_the_page(town, member, signed_in):
    response = signed_in(member).post("/c/cheese/join/", headers={"Referer": "/c/wine/"})

    assert (response.url, size("cheese")) == ("/c/wine/", 7)


def test_visitor_is_asked_to_sign_in(town, client):
    assert client.post("/c/wine/join/").url.startswith("/accounts/login/")


@pytest.mark.django_db(transaction=True)
def test_double_and_concurrent_joins_count_once(town, make_user):
    users = [make_user(f"user{n}") for n in range(3)]

    def join(user):
        try:
            joining.join(user, town["wine"])
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(join, users * 4))

    assert size("wine") == town["wine"].memberships.count() == 13


def test_only_owner_cannot_leave(town, owner):
    with pytest.raises(Refused, match="only owner"):
        joining.leave(owner, town["wine"])
