from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from commons.accounts.actions import friends
from commons.notifications.models import Notification
from recommender.errors import Refused
from recommender.models import FriendRequest, Friendship, Person
from recommender.models.people import friends_of


def told(user):
    return list(Notification.objects.filter(person=user.person_id).values_list("text", flat=True))


def test_a_request_is_notified_once_and_accepting_makes_both_friends(ada, bob, signed_in, listed):
    for _ in range(2):
        signed_in(ada).post(f"/people/{bob.person_id}/ask/")
    assert told(bob) == ["ada wants to be your friend."]
    assert (listed(ada, "sent-requests"), listed(bob, "received-requests")) == (["bob"], ["ada"])
    assert listed(ada, "friends") == []

    for _ in range(2):
        signed_in(bob).post(f"/people/{ada.person_id}/accept/")
    assert told(ada) == ["bob is now your friend."]
    assert list(friends_of(ada.person_id)) == [bob.person_id]
    assert list(friends_of(bob.person_id)) == [ada.person_id]
    assert listed(ada, "sent-requests") == listed(bob, "received-requests") == []


def test_nobody_can_accept_their_own_request(ada, bob, signed_in):
    friends.ask(ada, bob.person_id)
    assert signed_in(ada).put(f"/api/v1/me/received-requests/{bob.person_id}/").status_code == 400
    assert not friends_of(ada.person_id)


def test_requests_that_cross_at_the_same_moment_make_one_friendship(at_once, ada, bob):
    asks = partial(friends.ask, ada, bob.person_id), partial(friends.ask, bob, ada.person_id)
    assert at_once(*asks) == 2
    assert Friendship.objects.current().count() == 1
    assert not FriendRequest.objects.exists()


def test_a_declined_sender_is_not_told_and_cannot_ask_again(ada, bob, listed):
    friends.ask(ada, bob.person_id)
    friends.decline(bob, ada.person_id)
    assert listed(ada, "sent-requests") == ["bob"]
    friends.cancel(ada, bob.person_id)
    friends.ask(ada, bob.person_id)
    assert listed(bob, "received-requests") == told(bob) == told(ada) == []

    friends.ask(bob, ada.person_id)
    assert listed(ada, "friends") == ["bob"]


def test_a_cancelled_request_is_withdrawn_and_cannot_be_accepted(ada, bob, signed_in, listed):
    sent = f"/api/v1/me/sent-requests/{bob.person_id}/"
    assert signed_in(ada).put(sent).status_code == signed_in(ada).delete(sent).status_code == 204
    assert listed(bob, "received-requests") == told(bob) == []
    with pytest.raises(Refused):
        friends.accept(bob, ada.person_id)


def test_unfriending_holds_for_both_and_they_can_start_again(ada, bob, befriend, signed_in, listed):
    befriend(ada, bob)
    signed_in(bob).delete(f"/api/v1/me/friends/{ada.person_id}/")
    assert listed(ada, "friends") == listed(bob, "friends") == []
    befriend(bob, ada)
    assert listed(ada, "friends") == ["bob"]


def test_a_block_ends_the_friendship_and_unblocking_does_not_restore_it(
    ada, bob, befriend, signed_in, listed
):
    befriend(ada, bob)
    signed_in(ada).put(f"/api/v1/me/blocks/{bob.person_id}/")
    assert (listed(ada, "blocks"), listed(bob, "friends")) == (["bob"], [])
    with pytest.raises(Refused, match="Unblock"):
        friends.ask(ada, bob.person_id)
    signed_in(ada).post(f"/people/{bob.person_id}/unblock/")
    assert listed(ada, "blocks") == listed(ada, "friends") == []


def test_a_blocked_person_cannot_tell_and_their_request_never_arrives(
    ada, bob, make_account, signed_in, listed
):
    friends.ask(ada, bob.person_id)
    friends.block(ada, bob.person_id)
    profile = f"/api/v1/people/{ada.person_id}/"
    assert signed_in(bob).get(profile).json() == signed_in(make_account("cy")).get(profile).json()
    assert signed_in(bob).put(f"/api/v1/me/sent-requests/{ada.person_id}/").status_code == 204
    assert listed(bob, "sent-requests") == ["ada"]
    assert listed(ada, "received-requests") == listed(ada, "friends") == told(ada) == []
    assert listed(bob, "blocks") == told(bob) == []


def test_oneself_and_people_without_an_account_cannot_be_asked(ada, load, person, signed_in):
    load("people", "user", "p1")
    for pk, status in ((ada.person_id, 400), (person("p1").pk, 400), (10**30, 404)):
        assert signed_in(ada).put(f"/api/v1/me/sent-requests/{pk}/").status_code == status
    assert not FriendRequest.objects.exists()


def test_only_so_many_requests_go_out_in_a_day(ada, bob, make_account, monkeypatch):
    monkeypatch.setattr(friends, "REQUESTS_PER_DAY", 1)
    friends.ask(ada, bob.person_id)
    friends.cancel(ada, bob.person_id)
    with pytest.raises(Refused, match="tomorrow"):
        friends.ask(ada, make_account("cy").person_id)


def test_a_suspended_friend_is_in_no_list_until_it_is_lifted(ada, bob, befriend, listed):
    befriend(ada, bob)
    Person.objects.filter(pk=bob.person_id).update(suspended=True)
    assert listed(ada, "friends") == list(friends_of(ada.person_id)) == []
    Person.objects.update(suspended=False)
    assert listed(ada, "friends") == ["bob"]


def test_the_friends_page_escapes_names_and_costs_the_same_for_many(ada, load, signed_in):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "&lt;b&gt;Eve" in client.get("/people/friends/").text
        return len(captured)

    client = signed_in(ada)
    load("people", "user,name", "p0,<b>Eve")
    load("friends", "user,friend", f"{ada.person.key},p0")
    few = queries()
    load("friends", "user,friend", *(f"{ada.person.key},p{n}" for n in range(30)))
    assert queries() == few


@pytest.mark.parametrize(
    "which", ["friends", "blocks", "keys", "histories", "similar-people", "data"]
)
def test_a_visitor_has_no_lists(client, db, which):
    assert client.get(f"/api/v1/me/{which}/").status_code == 401
