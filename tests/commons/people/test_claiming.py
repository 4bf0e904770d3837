from dataclasses import astuple
from functools import partial

import pytest
from django.test import Client

from commons.accounts.actions import claiming, edit_profile, friends
from commons.accounts.models import User
from commons.notifications.models import Notification
from communities.actions.joining import join, leave
from communities.models import Community, Membership
from recommender.errors import Refused
from recommender.models import Alias, Person

FILES = [
    ("people", "user,name,email,country,major", "old,Ada King,ADA@example.org,GB,Maths"),
    ("communities", "item,owner", "chess,old"),
    ("memberships", "user,item", "old,wine", "p1,wine"),
    ("friends", "user,friend", "old,p1"),
]


@pytest.fixture
def history(load, person):
    for file in FILES:
        load(*file)
    return person("old")


def communities_of(user):
    return sorted(user.person.memberships.current().values_list("community__key", flat=True))


def test_an_unverified_address_claims_nothing(history, ada, signed_in, listed):
    assert listed(ada, "histories") == []
    assert signed_in(ada).post(f"/people/{history.pk}/claim/").status_code == 404
    assert signed_in(ada).delete(f"/api/v1/me/histories/{history.pk}/").status_code == 404


def test_verifying_an_address_offers_the_history_but_takes_nothing(
    history, with_mail, sign_up, client, link_in
):
    sign_up("ada")
    client.post(link_in(with_mail[0].body))
    assert Notification.objects.get().url == "/accounts/data/"
    assert "Ada King" in client.get("/accounts/data/").text
    assert communities_of(User.objects.get()) == []


def test_a_claim_moves_everything_and_later_imports_follow(
    history, ada, verify, signed_in, load, listed
):
    verify(ada)
    edit_profile(ada, country="FR")
    signed_in(ada).post(f"/people/{history.pk}/claim/")
    ada.refresh_from_db()
    assert communities_of(ada) == ["chess", "wine"]
    assert len(listed(ada, "friends")) == 1
    assert (ada.person.name, ada.person.attributes) == ("ada", {"country": "FR", "major": "Maths"})

    for file in FILES:
        assert all(astuple(tally)[:2] == (0, 0) for tally in load(*file).tallies.values())
    load("memberships", "user,item,activity", "old,opera,1", f"{ada.person.key},opera,2")
    assert communities_of(ada) == ["chess", "opera", "wine"]
    assert not Person.objects.filter(key="old").exists()


def test_not_me_ends_the_offer_for_good(history, ada, verify, signed_in, load, listed):
    verify(ada)
    assert listed(ada, "histories") == ["Ada King"]
    signed_in(ada).post(f"/people/{history.pk}/not-me/")
    load(*FILES[0])
    assert listed(ada, "histories") == []


def test_an_invitation_signs_someone_up_on_a_closed_site_once(
    history, staff, signed_in, set_site, sign_up, link_in, client
):
    set_site(sign_up="invitation", members_only=True)
    link = link_in(signed_in(staff).post(f"/staff/imported/{history.pk}/invite/").text)
    assert "Ada King" in client.get(link).text
    sign_up("newcomer", at=link)
    assert communities_of(User.objects.get(username="newcomer")) == ["chess", "wine"]
    assert sign_up("second", at=link, client=Client()).status_code == 404


def test_an_invitation_can_be_mailed_and_used_by_an_existing_account(
    history, staff, bob, signed_in, with_mail, link_in
):
    signed_in(staff).post(f"/staff/imported/{history.pk}/invite/", {"mail": ""})
    assert with_mail[0].to == ["ada@example.org"]
    link = link_in(with_mail[0].body)
    signed_in(bob).get(link)
    assert communities_of(bob) == []
    signed_in(bob).post(link)
    assert communities_of(bob) == ["chess", "wine"]


def test_only_staff_invite_and_only_for_people_without_an_account(history, staff, bob, signed_in):
    invitation = "/api/v1/people/%d/invitation/"
    assert signed_in(bob).post(invitation % history.pk).status_code == 403
    assert signed_in(bob).get("/staff/imported/").status_code == 403
    assert signed_in(staff).post(invitation % bob.person_id).status_code == 400
    token = signed_in(staff).post(invitation % history.pk).json()["link"].split("/")[-2]
    signed_in(staff).delete(invitation % history.pk)
    assert signed_in(bob).post("/api/v1/me/histories/", {"token": token}).status_code == 404


def test_of_two_claims_at_once_only_one_wins(at_once, history, ada, bob, staff, verify):
    verify(ada)
    link = claiming.ClaimLink.find(claiming.invite_to_claim(staff, history.pk).split("/")[-2])
    claims = (
        partial(claiming.claim_offered, ada, history.pk),
        partial(claiming.claim_invited, bob, link),
    )
    assert at_once(*claims) == 1
    assert Alias.objects.count() == 1
    assert sorted([communities_of(ada), communities_of(bob)]) == [[], ["chess", "wine"]]


@pytest.mark.parametrize("banned", ["history", "account"])
def test_a_ban_on_either_side_outlasts_a_claim(history, ada, verify, load, banned):
    verify(ada)
    join(ada, wine := Community.objects.get(key="wine"))
    target = history if banned == "history" else ada.person
    wine.memberships.filter(person=target).update(state=Membership.State.BANNED, edited=True)
    claiming.claim_offered(ada, history.pk)
    load(*FILES[2])
    assert wine.memberships.get(person=ada.person).state == Membership.State.BANNED


def test_a_claim_undoes_neither_a_leave_nor_a_block(history, ada, bob, verify, befriend, listed):
    verify(ada)
    befriend(ada, bob)
    friends.block(bob, history.pk)
    join(ada, wine := Community.objects.get(key="wine"))
    leave(ada, wine)
    claiming.claim_offered(ada, history.pk)
    assert communities_of(ada) == ["chess"]
    assert (listed(bob, "blocks"), listed(bob, "friends")) == (["ada"], [])


@pytest.mark.parametrize("suspended", ["history", "account"])
def test_no_claim_gets_round_a_suspension(history, ada, staff, verify, suspended):
    verify(ada)
    link = claiming.ClaimLink.find(claiming.invite_to_claim(staff, history.pk).split("/")[-2])
    target = history.pk if suspended == "history" else ada.person_id
    Person.objects.filter(pk=target).update(suspended=True)
    with pytest.raises(Refused):
        claiming.claim_offered(ada, history.pk)
    with pytest.raises(Refused):
        claiming.claim_invited(ada, link)
    assert communities_of(ada) == []
