import copy
import csv
import io
import pickle
import random

import pytest
from django.core.management import call_command
from django.test import Client

from commons.accounts.models import User
from communities.models import Community
from recommender.builds import personal
from recommender.builds.actions import rebuild_and_wait
from recommender.importing.actions import import_file
from recommender.models import ANONYMOUS
from recommender.serving import Query, buffer, recommend

# In each folder, the fixtures that start a site's processes, or a walk of every route.
OF_THE_SYSTEM = {"socialsite": {"site", "shared_site", "migrated"}, "privacy": {"db"}}
SLOWEST = (
    "tests/operation/",
    "tests/socialsite/test_demo.py",
    "tests/privacy/",
    "tests/recommender/algorithms/",
    "tests/socialsite/",
)
TUNINGS = {}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Long files first, so that no process is left alone with one at the end."""
    for item in items:
        folder = item.path.parent.name
        if folder == "browser" or OF_THE_SYSTEM.get(folder, set()) & set(item.fixturenames):
            item.add_marker("system")
    items.sort(key=lambda item: [not item.nodeid.startswith(slow) for slow in SLOWEST])


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture(autouse=True)
def own_buffer():
    """A test calls `buffer.flush()` to write what its pages have left there."""
    buffer._waiting.clear()


@pytest.fixture
def make_user(db):
    def make(username, **fields):
        fields.setdefault("email", f"{username}@example.org")
        return User.objects.create_user(username, **fields)

    return make


@pytest.fixture
def staff(make_user):
    return make_user("staff", is_staff=True)


@pytest.fixture
def signed_in():
    def client_of(user):
        client = Client()
        client.force_login(user)
        return client

    return client_of


@pytest.fixture
def load(db):
    """`load("memberships", "user,item", "ann,wine")` imports those lines."""

    def load_lines(kind, *lines, **options):
        return import_file("communities", kind, "\n".join(lines).encode(), **options)

    return load_lines


@pytest.fixture
def rebuild(db):
    """Builds the grids, or else the parts that it is given."""
    return lambda *parts: rebuild_and_wait("communities", parts or ["related"])


@pytest.fixture
def tuned_once(monkeypatch):
    """Tuning is most of a build, and the same data always gives the same result."""
    tune = personal.tune

    def remembered(*data):
        if (key := pickle.dumps(data)) not in TUNINGS:
            TUNINGS[key] = tune(*data)
        return copy.deepcopy(TUNINGS[key])

    monkeypatch.setattr(personal, "tune", remembered)


@pytest.fixture
def command(db):
    """Runs a command and returns the rows that it printed, header included."""

    def run(*arguments):
        output = io.StringIO()
        call_command(*arguments, stdout=output, stderr=io.StringIO())
        return list(csv.reader(io.StringIO(output.getvalue())))

    return run


@pytest.fixture
def grid(db):
    """The keys in a community's grid, optionally only those of one source."""

    def keys(key, viewer=ANONYMOUS, source=None, **query):
        (listing,) = recommend(Query("communities", viewer, [key], **query))
        return [card.item["key"] for card in listing.cards if source in (None, card.source)]

    return keys


# Who is in what. Wine shares 6 people with cheese, 8 with linux, 2 with opera and 1 with chess.
TOWN = {
    "wine": ("Wine Tasting", "Food", "en", range(10)),
    "cheese": ("Cheese Lovers", "Food", "fr", range(2, 8)),
    "linux": ("Linux Users", "Tech", "en", range(2, 42)),
    "opera": ("Opera Nights", "Music", "it", [0, 1]),
    "chess": ("Chess Club", "Games", "en", [9, 50, 51]),
    "bread": ("Bread Baking", "Food", "en", [60, 61, 62]),
    "cellar": ("Wine Cellars", "Home", "en", [70]),
}


@pytest.fixture
def town(load, rebuild):
    """A small built site: each community of TOWN by its key."""
    details = [",".join([key, *facts[:3]]) for key, facts in TOWN.items()]
    load("communities", "item,title,category,language", *details)
    joins = [f"p{person},{key}" for key, facts in TOWN.items() for person in facts[3]]
    load("memberships", "user,item", *joins)
    rebuild()
    return {community.key: community for community in Community.objects.all()}


@pytest.fixture
def owner(town, make_user, load):
    """An account that owns wine, and is in nothing else."""
    user = make_user("olive")
    load("communities", "item,owner", f"wine,{user.person.key}")
    return user


@pytest.fixture
def member(make_user):
    """An account that has joined nothing yet."""
    return make_user("mia")


@pytest.fixture
def city(load, rebuild, tuned_once):
    """A site with personal models. Each of 180 people is in 4 of the 8 clubs of one topic."""
    topics = {"code": "Tech", "hike": "Outdoors", "jazz": "Music"}
    clubs = [f"{t}{n},{t.title()} Club {n},{topics[t]}" for t in topics for n in range(8)]
    load("communities", "item,title,category", *clubs)
    chance = random.Random(0)
    joins = [
        f"{topic}-fan{person},{topic}{club}"
        for topic in topics
        for person in range(60)
        for club in chance.sample(range(8), 4)
    ]
    load("memberships", "user,item", *joins)
    rebuild("related", "personal", "ratings")
    return {community.key: community for community in Community.objects.all()}


@pytest.fixture
def feed(db):
    """The cards of a user's own list, by key."""

    def cards(user, **query):
        (listing,) = recommend(Query("communities", ANONYMOUS, people=[user.person_id], **query))
        return {card.item["key"]: card for card in listing.cards}

    return cards
