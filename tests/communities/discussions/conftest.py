import pytest

from communities.actions import joining
from communities.discussions.actions import writing
from communities.models import Community


@pytest.fixture(autouse=True)
def no_rate_limit(request, monkeypatch):
    if "too_fast" not in request.node.name:
        monkeypatch.setattr(writing, "RATE_LIMITS", {})


@pytest.fixture
def olive(make_user):
    return make_user("olive")


@pytest.fixture
def wine(load, olive):
    load("communities", "item,title,owner", f"wine,Wine Tasting,{olive.person.key}")
    return Community.objects.get(key="wine")


@pytest.fixture
def joined(make_user, wine):
    def make(name):
        user = make_user(name)
        joining.join(user, wine)
        return user

    return make


@pytest.fixture
def ann(joined):
    return joined("ann")


@pytest.fixture
def bob(joined):
    return joined("bob")


@pytest.fixture
def topic(ann, wine):
    """Opened by Ann."""
    return writing.start_topic(ann, wine, "Corks or caps", "Which keeps better?").topic


@pytest.fixture
def change(wine):
    return lambda **fields: Community.objects.filter(pk=wine.pk).update(**fields)


@pytest.fixture
def told(signed_in):
    """A person's notifications, as (text, title, unread)."""

    def read(user):
        found = signed_in(user).get("/api/v1/notifications/").json()["results"]
        return [(each["text"], each["title"], each["unread"]) for each in found]

    return read
