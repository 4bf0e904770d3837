import re

import numpy as np
import pytest

from socialsite.demo.communities import PEOPLE
from socialsite.demo.steps import generator_for
from socialsite.demo.tastes import choose_memberships
from socialsite.demo.topics import read_topics
from tests.socialsite.installation import Visitor


@pytest.fixture(scope="module")
def demo(shared_site):
    shared_site.environment.setdefault("DATABASE_URL", f"sqlite:///{shared_site.folder}/real.db")
    return shared_site.start("demo")


def sign_ins(server):
    return dict(re.findall(r"^  (staff|owner|member) +(\S+)", server.output, re.MULTILINE))


@pytest.mark.parametrize("username", ["staff", "owner", "member"])
def test_the_printed_sign_ins_work(demo, username):
    visitor = Visitor(demo)
    visitor.submit("/accounts/login/", login=username, password=sign_ins(demo)[username])
    assert "sessionid" in visitor.cookies
    assert visitor.request("GET", "/staff/builds/").status == (200 if username == "staff" else 403)


def test_the_grids_are_built_and_make_sense(demo):
    assert "django-developers" in demo.related("python-users")[1][:6]
    assert "marathon-training" in demo.related("city-runners")[1][:6]


def test_a_tiny_community_shows_the_fallback(demo):
    grid = demo.get("/api/v1/catalogues/communities/related/?item=spoon-carvers")
    assert '"fallback"' in grid.text


def test_the_site_says_that_it_is_generated(demo):
    assert "are generated" in demo.get("/c/python-users/").text


def test_a_real_site_does_not(client, db):
    assert "are generated" not in client.get("/").text


def test_real_data_is_left_alone(demo, shared_site):
    assert not shared_site.data.exists()
    assert not (shared_site.folder / "real.db").exists()
    assert (shared_site.cwd / "socialsite-demo/site.sqlite3").exists()


def test_a_folder_with_other_data_is_refused(site):
    site.run("check")
    message = site.refusal("demo", SOCIALSITE_DEMO_DIR=str(site.data), SOCIALSITE_DATA_DIR="")
    assert "folder of its own" in message
    assert [file.name for file in site.data.iterdir()] == ["secret-key"]


def test_a_second_start_serves_the_same_site(demo, shared_site):
    grid = demo.related("python-users")
    demo.end()
    again = shared_site.start("demo", "--port", str(demo.port))
    assert "Generating" not in again.errors
    assert sign_ins(again) == sign_ins(demo)
    assert again.related("python-users") == grid


def test_the_text_is_consistent():
    topics, listings = read_topics()
    categories = {topic.category for topic in topics}
    assert len({listing.key for listing in listings}) == len(listings) > 200
    assert {name for listing in listings for name in listing.categories} == categories
    assert {name for topic in topics for name in topic.near} <= categories


def test_memberships_are_seeded_and_long_tailed():
    first, second = (
        choose_memberships(*read_topics(), PEOPLE, generator_for("communities")) for _ in range(2)
    )
    assert np.array_equal(first, second)
    sizes = first.sum(axis=0)
    assert 1 <= sizes.min() < 5
    assert sizes.max() > 5 * np.median(sizes)
