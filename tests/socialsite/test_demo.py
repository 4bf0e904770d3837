import json
import re
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from socialsite.demo.communities import PEOPLE
from socialsite.demo.steps import generator_for
from socialsite.demo.tastes import choose_memberships
from socialsite.demo.topics import read_topics
from tests.socialsite.installation import Visitor, until


@pytest.fixture(scope="module")
def demo(shared_site):
    shared_site.environment.setdefault("DATABASE_URL", f"sqlite:///{shared_site.folder}/real.db")
    return shared_site.start("demo")


def sign_ins(server):
    return dict(
        re.findall(r"^  (staff|owner|member|student|teacher) +(\S+)", server.output, re.MULTILINE)
    )


def signed_in(server, username):
    visitor = Visitor(server)
    visitor.submit("/accounts/login/", login=username, password=sign_ins(server)[username])
    return visitor


@pytest.mark.parametrize("username", ["staff", "owner", "member", "student", "teacher"])
def test_the_printed_sign_ins_work(demo, username):
    visitor = signed_in(demo, username)
    assert "sessionid" in visitor.cookies
    assert visitor.request("GET", "/staff/builds/").status == (200 if username == "staff" else 403)


def test_the_grids_are_built_and_make_sense(demo):
    assert "django-developers" in demo.related("python-users")[1][:6]
    assert "marathon-training" in demo.related("city-runners")[1][:6]


def test_courses_that_are_taken_together_are_related(demo):
    grid = json.loads(demo.get("/api/v1/catalogues/courses/related/?item=CS+210&limit=5").text)
    assert {card["item"][:2] for card in grid["results"]} <= {"CS", "MA", "ST"}
    assert [card["source"] for card in grid["results"]] == ["computed"] * 5


@pytest.mark.parametrize(
    ("username", "path", "words"),
    [
        ("teacher", "/api/v1/courses/CS-210/unanswered/", "hash table project"),
        ("teacher", "/api/v1/me/teaching/errors/", "priority queues"),
        ("staff", "/api/v1/instructors/claims/", "Contemporary Dance"),
        ("staff", "/staff/reports/", "advertises exam papers"),
    ],
)
def test_something_waits_for_the_teacher_and_for_staff(demo, username, path, words):
    assert words in signed_in(demo, username).request("GET", path).text


def test_personal_lists_are_full_while_the_worker_starts_their_models(demo, shared_site):
    path = "/api/v1/catalogues/communities/recommendations/?limit=5"
    assert len(json.loads(signed_in(demo, "member").request("GET", path).text)["results"]) == 5
    started = "SELECT 1 FROM recommender_part WHERE name = 'personal' AND started IS NOT NULL"
    with closing(sqlite3.connect(shared_site.cwd / "socialsite-demo/site.sqlite3")) as database:
        until(lambda: database.execute(started).fetchall())


@pytest.mark.parametrize(
    ("username", "path", "words"),
    [
        ("staff", "/staff/experiments/1/", "Where people click"),
        ("staff", "/staff/experiments/2/", "Running"),
        ("member", "/c/rock-climbers/", "Are you glad you joined?"),
    ],
)
def test_experiments_and_the_survey_have_something_to_show(demo, username, path, words):
    assert words in signed_in(demo, username).request("GET", path).text


def test_quick_parts_do_not_wait_for_the_personal_models(demo, shared_site):
    made = """SELECT name FROM recommender_part WHERE state = 'published' AND build_id IN
        (SELECT id FROM recommender_build WHERE catalogue_id = 1) ORDER BY finished"""
    with closing(sqlite3.connect(shared_site.cwd / "socialsite-demo/site.sqlite3")) as database:
        until(lambda: ("tags",) in database.execute(made).fetchall())
        names = [name for (name,) in database.execute(made)]
    assert "spam" in names
    assert "personal" not in names[: names.index("tags")]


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
