from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from commons.accounts.actions import friends
from commons.accounts.personal_data import HOLDINGS
from communities.discussions import for_you
from communities.discussions.actions import reading, voting, writing
from communities.models import Membership, Topic, Vote
from recommender.models import Item, Person

PAGES = ["/discussions/", "/c/wine/discussions/?order=for-you"]
JSON = "application/json"
(HOLDING,) = (each for each in HOLDINGS if each.name == "topic_ratings")


@pytest.fixture
def start(ann, wine):
    return lambda title: writing.start_topic(ann, wine, title, f"On {title}").topic


@pytest.fixture
def order(signed_in):
    def read(user, query=""):
        found = signed_in(user).get(f"/api/v1/me/topics/{query}").json()["results"]
        return [(each["title"], each["reason"]) for each in found]

    return read


@pytest.fixture
def camps(start, joined, bob):
    """Five who rate as Bob does, who are returned, and five who rate the other way."""
    topics = [start(title) for title in ("a", "b", "c", "d", "Soil", "Party")]
    fans, foes = ([joined(f"{name}{n}") for n in range(5)] for name in ("fan", "foe"))
    for user in (*fans, *foes, bob):
        for number, topic in enumerate(topics[:4] if user == bob else topics):
            voting.vote(user, topic.pk, (number % 2 == 0) != (user in foes))
    return fans


def test_a_member_sets_changes_and_clears_a_rating(topic, bob, signed_in):
    client, url = signed_in(bob), f"/api/v1/topics/{topic.pk}/rating/"
    for sent, stored, shown in (("1", True, '"true"'), ("0", False, "Undo"), ("", None, "Useful")):
        answer = client.post(f"/topics/{topic.pk}/rate/", {"useful": sent}, HTTP_HX_REQUEST="true")
        assert shown in answer.text
        assert client.get(url).json() == {"useful": stored}
    assert client.put(url, {"useful": False}, JSON).json() == {"useful": False}
    assert "Undo" in client.get(topic.get_absolute_url()).text
    assert client.delete(url).status_code == 204
    assert not Vote.objects.exists()
    assert client.post(f"/topics/{topic.pk}/rate/", {"useful": "1"}).url == topic.get_absolute_url()


def test_bad_answers_change_nothing(topic, bob, signed_in):
    voting.vote(bob, topic.pk, True)
    for body in ({}, {"useful": "maybe"}):
        signed_in(bob).post(f"/topics/{topic.pk}/rate/", body)
        answer = signed_in(bob).put(f"/api/v1/topics/{topic.pk}/rating/", body, JSON)
        assert answer.status_code == 400
    assert Vote.objects.get().useful


def test_only_other_members_rate_an_open_community(topic, ann, bob, member, change, signed_in):
    def status(user):
        url = f"/api/v1/topics/{topic.pk}/rating/"
        return signed_in(user).put(url, {"useful": True}, JSON).status_code

    assert (status(ann), status(member)) == (400, 403)
    assert "/rate/" not in signed_in(ann).get(topic.get_absolute_url()).text
    change(archived=True, visibility=Item.Visibility.PRIVATE)
    assert (status(bob), status(member)) == (400, 404)
    assert not Vote.objects.exists()


def test_new_topics_are_ranked_for_each_person(camps, bob, olive, order, signed_in):
    assert order(bob) == [("Soil", "alike"), ("Party", "unlikely"), ("c", "rated"), ("a", "rated")]
    assert order(bob, "?community=wine") == order(bob)
    assert order(bob, "?left_out=true") == [("d", "rated"), ("b", "rated")]
    assert order(olive)[:2] == [("c", "popular"), ("a", "popular")]
    for url in PAGES:
        text = signed_in(bob).get(url).text
        assert text.index("Soil") < text.index("who rate as you do") < text.index("Party")
        assert "2 topics that you left out" in text
        assert "fan0" not in text


@pytest.mark.parametrize("how", ["hidden", "left", "suspended"])
def test_a_vote_counts_only_while_its_membership_does(topic, start, joined, bob, order, how):
    voters = [joined(f"voter{n}") for n in range(5)]
    start("Newer")
    for voter in voters:
        voting.vote(voter, topic.pk, True)
    assert order(bob)[0] == ("Corks or caps", "popular")
    if how == "suspended":
        Person.objects.filter(pk=voters[0].person_id).update(suspended=True)
    else:
        fields = {"hidden": True} if how == "hidden" else {"state": Membership.State.LEFT}
        voters[0].person.memberships.update(**fields)
    assert order(bob) == [("Newer", "recent"), ("Corks or caps", "recent")]


def test_nobody_else_can_tell_that_someone_voted(topic, ann, bob, olive, staff, signed_in):
    paths = ["me/topics/", f"topics/{topic.pk}/", f"topics/{topic.pk}/rating/"]

    def seen():
        return [signed_in(u).get(f"/api/v1/{p}").json() for u in (ann, olive, staff) for p in paths]

    before = seen()
    voting.vote(bob, topic.pk, True)
    assert seen() == before


def test_outsiders_get_no_list(topic, member, change, client, signed_in, order):
    assert client.get("/discussions/").status_code == 302
    assert client.get("/api/v1/me/topics/").status_code in (401, 403)
    assert "Nothing to rank yet" in signed_in(member).get("/discussions/").text
    change(visibility=Item.Visibility.PRIVATE)
    assert order(member) == []
    for url in (PAGES[1], "/api/v1/me/topics/?community=wine"):
        assert signed_in(member).get(url).status_code == 404


def test_muted_blocked_and_old_topics_are_not_offered(start, ann, bob, order):
    reading.set_following(bob, start("Muted").pk, False)
    Topic.objects.filter(pk=start("Old").pk).update(last_posted=timezone.now() - timedelta(31))
    assert (order(bob), order(bob, "?community=wine")) == ([], [("Old", "recent")])
    friends.block(bob, ann.person_id)
    assert order(bob, "?community=wine") == []


def test_an_author_is_not_told_how_their_topic_fares(topic, ann, bob, order):
    assert order(ann) == []
    Topic.objects.update(author=None)
    assert order(bob) == [("Corks or caps", "recent")]


def test_only_the_latest_votes_of_a_topic_are_read(topic, load, bob, order):
    crowd = range(2 * for_you.VOTES_PER_TOPIC + 1)
    load("memberships", "user,item", *(f"v{n},wine" for n in crowd))
    for n, voter in enumerate(Person.objects.filter(account=None)):
        topic.votes.create(person=voter, useful=n > for_you.VOTES_PER_TOPIC)
    assert order(bob) == [("Corks or caps", "popular")]


@pytest.mark.parametrize("url", PAGES)
def test_a_longer_list_takes_no_more_queries_and_titles_stay_text(url, start, bob, signed_in):
    client, counts = signed_in(bob), []
    for _ in range(3):
        voting.vote(bob, start(f"<b>{len(counts)}</b>").pk, True)
        with CaptureQueriesContext(connection) as queries:
            assert "&lt;b&gt;0" in client.get(url).text
        counts.append(len(queries))
    assert counts[1] == counts[2] <= 10


def test_ratings_are_downloaded_and_follow_a_claim(topic, start, ann, bob, olive):
    other = start("Other")
    for user, rated, useful in ((bob, topic, True), (bob, other, True), (olive, topic, False)):
        voting.vote(user, rated.pk, useful)
    HOLDING.move(bob.person, olive.person)
    assert HOLDING.export(olive.person) == [
        {"topic": other.pk, "useful": True},
        {"topic": topic.pk, "useful": False},
    ]
    HOLDING.move(olive.person, ann.person)
    assert HOLDING.export(ann.person) == []
