import pytest

from commons.accounts.actions import friends
from courses.records.models import Taken


def test_a_friends_course_shows_only_if_they_share_it_or_five_took_it(ann, juniors):
    ann.befriend(*juniors[:4])
    assert ann.advice("friends") == {}
    juniors[0].call("patch", "sharing/", courses=True)
    assert ann.advice("friends") == {"DANC 100": "Taken by 1 friend who shares their courses"}
    # Five in all would tell that each of the other four took it.
    ann.befriend(juniors[4])
    assert ann.advice("friends") == {"DANC 100": "Taken by 1 friend who shares their courses"}
    juniors[0].call("patch", "sharing/", courses=False)
    assert ann.advice("friends") == {"DANC 100": "Taken by at least 5 of your friends"}


def test_a_stranger_who_shares_with_friends_shares_nothing_with_me(ann, juniors):
    juniors[0].call("patch", "sharing/", courses=True, opinions=True, view=True)
    assert ann.advice("friends") == {}
    assert ann.call("get", "options/")["friends"] == []
    ann.call("get", status=404, friend=juniors[0].id)


def test_friends_stars_are_averaged_only_if_five_of_them_chose_exactly_that(ann, juniors):
    ann.befriend(*juniors)
    for peer in juniors:
        peer.call("patch", "sharing/", courses=True, view=True, opinions=peer is not juniors[0])
    assert ann.advice("similar-grades", _who="friends") == {}
    juniors[0].call("patch", "sharing/", opinions=True)
    assert ann.advice("similar-grades", _who="friends")["DANC 100"].startswith("5 friends with")


def test_friends_of_friends_advise_once_five_took_a_course(ann, juniors, enrol):
    between = enrol("between")
    between.befriend(ann, *juniors[:4])
    assert ann.advice("friends-of-friends") == {}
    between.befriend(juniors[4])
    assert list(ann.advice("friends-of-friends")) == ["DANC 100"]


@pytest.mark.parametrize("end", [friends.unfriend, friends.block])
def test_a_friends_view_needs_their_leave_and_ends_with_the_friendship(ann, degree, enrol, end):
    bob = enrol("bob", grades=())
    bob.befriend(ann)
    bob.call("get", status=404, friend=ann.id)
    ann.call("patch", "sharing/", view=True)
    assert next(iter(bob.advice(friend=ann.id).items())) == ("CS 200", "")
    page = bob.client.get("/courses/advice/", {"friend": ann.id})
    assert "Trees and Tables" in page.text
    assert "Counts toward" not in page.text
    bob.call("get", "why/", 400, friend=ann.id, code="CS 100")
    end(ann.user, bob.id)
    bob.call("get", status=404, friend=ann.id)


def test_a_friends_view_does_not_depend_on_their_grades(ann, juniors, enrol):
    bob = enrol("bob", grades=())
    bob.befriend(ann)
    ann.call("patch", "sharing/", view=True)
    assert list(ann.advice("similar-grades")) == ["DANC 100"]
    with_grades = bob.call("get", workflow="similar-grades", friend=ann.id)
    Taken.objects.filter(person=ann.id).update(points=None, pools=False)
    assert bob.call("get", workflow="similar-grades", friend=ann.id) == with_grades
    assert with_grades["results"][0]["code"] != "DANC 100"
