from datetime import timedelta

import pytest
from django.utils import timezone

from commons.accounts.models import User
from communities.actions import details
from communities.discussions.actions import writing
from communities.domain import DOMAIN
from recommender.errors import Refused, TooFast
from recommender.models import Viewer
from recommender.newcomers import LIMITS
from recommender.tags import actions as tagging


@pytest.mark.parametrize("what", list(LIMITS))
def test_a_limit_holds_for_an_accounts_first_week(what, owner, town, monkeypatch):
    monkeypatch.setitem(LIMITS, what, (2, LIMITS[what][1]))
    wine = town["wine"]
    do = {
        "posts": lambda n: writing.start_topic(owner, wine, "Hi", f"Number {n}"),
        "links": lambda n: writing.start_topic(owner, wine, "Hi", f"https://example.org/{n}"),
        "communities": lambda n: details.create(owner, f"Club {n}"),
        "tags": lambda n: tagging.tag(Viewer.of(owner), DOMAIN, wine, [f"tag{n}"]),
    }[what]
    do(1)
    do(2)
    with pytest.raises(TooFast, match=f"2 {what} a day. Try again in 23"):
        do(3)
    User.objects.update(date_joined=timezone.now() - timedelta(days=8))
    do(3)


def test_an_edit_cannot_add_the_links_that_a_post_could_not(owner, town):
    post = writing.start_topic(owner, town["wine"], "Hi", "Hello")
    with pytest.raises(Refused, match="40 links a day"):
        writing.edit(owner, post.pk, "https://example.org " * 41)


def test_the_api_says_when_to_try_again(member, town, signed_in, monkeypatch):
    monkeypatch.setitem(LIMITS, "communities", (1, LIMITS["communities"][1]))
    details.create(member, "First")
    answer = signed_in(member).post("/api/v1/communities/", {"title": "Next"}, "application/json")
    assert answer.status_code == 429
    assert 86_000 < int(answer["Retry-After"]) <= 86_400
