from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from communities.actions import admission, details, joining, ownership, ratings, roles
from communities.models import Community, Membership, OwnershipRequest
from recommender.errors import Forbidden, Refused

JSON = "application/json"


@pytest.fixture
def orphan(load, member):
    """Imported, with an owner who has no account. `member` is in it."""
    load("communities", "item,title,owner", "tea,Tea Table,ghost")
    tea = Community.objects.get(key="tea")
    joining.join(member, tea)
    return tea


def test_last_owner_hands_over_before_leaving(club, boss, enrol, staff, load, status):
    load("communities", "item,owner", f"{club.key},ghost")
    for attempt in (
        lambda: joining.leave(boss, club),
        lambda: roles.set_role(boss, club, boss.person, Membership.Role.MEMBER),
        lambda: roles.ban(staff, club, boss.person),
    ):
        with pytest.raises(Refused, match="only owner"):
            attempt()

    enrol("heir", "owner")
    joining.leave(boss, club)

    assert status(boss) == "left"


@pytest.mark.django_db(transaction=True)
def test_owners_who_leave_at_once_leave_one_behind(club, boss, enrol):
    owners = [boss, *(enrol(f"owner{n}", "owner") for n in range(3))]

    def leave(user):
        with suppress(Refused):
            joining.leave(user, club)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(leave, owners))

    assert club.memberships.in_charge().count() == 1


def test_last_owner_may_leave_an_archived_community(club, boss, api, signed_in, status):
    assert signed_in(boss).put(f"{api}archive/").json()["archived"]

    joining.leave(boss, club)

    assert status(boss) == "left"


def test_archived_community_is_read_only_until_reopened(club, boss, member, url, signed_in, client):
    signed_in(boss).post(f"{url}manage/archive/")

    assert "This community is archived" in client.get(url).text
    for attempt in (
        lambda: joining.join(member, club),
        lambda: details.edit(boss, club, title="New"),
        lambda: details.set_picture(boss, club, None),
        lambda: ratings.rate(boss, club, 5),
        lambda: admission.invite(boss, club, "mia"),
    ):
        with pytest.raises(Refused, match="archived"):
            attempt()
    assert signed_in(member).post(f"{url}manage/reopen/").status_code == 403
    signed_in(boss).post(f"{url}manage/reopen/")
    assert joining.join(member, club).is_current


def test_archived_community_is_listed_only_on_ones_own_profile(club, boss, signed_in, client):
    details.set_archived(boss, club, True)
    profile = f"/people/{boss.person_id}/"

    for path in ("/", "/communities/", "/api/v1/communities/"):
        assert "Supper Club" not in signed_in(boss).get(path).text
    assert "Supper Club" not in client.get(profile).text
    assert "Supper Club" in signed_in(boss).get(profile).text


def test_archiving_ends_requests_and_invitations(moderated, boss, member, staff, status):
    joining.join(member, moderated)
    admission.invite(boss, moderated, "staff")

    details.set_archived(boss, moderated, True)

    assert status(member) == status(staff) == "left"


def test_staff_give_an_ownerless_community_to_one_of_those_who_ask(
    orphan, member, staff, make_user, signed_in, status, told
):
    rival = make_user("rival")
    joining.join(rival, orphan)
    signed_in(member).post("/c/tea/ownership/ask/", {"reason": "<i>I host it</i>"})
    signed_in(rival).put("/api/v1/communities/tea/ownership-request/", {}, JSON)
    first = signed_in(staff).get("/api/v1/ownership-requests/").json()["results"][0]

    assert "&lt;i&gt;I host it" in signed_in(staff).get("/staff/ownership/").text
    signed_in(staff).post(f"/staff/ownership/{first['id']}/approve/")

    assert (status(member, orphan), status(rival, orphan)) == ("owner", "member")
    assert told(staff)[0] == "mia asks to own Tea Table"
    assert told(rival) == ["Staff declined your request to own Tea Table"]
    assert not OwnershipRequest.objects.exists()


def test_only_staff_answer_a_request_for_ownership(orphan, member, staff, signed_in, status):
    answer = f"/api/v1/ownership-requests/{ownership.ask_to_own(member, orphan).pk}/"

    assert signed_in(member).put(answer).status_code == 403
    assert signed_in(member).get("/api/v1/ownership-requests/").status_code == 403
    assert signed_in(staff).delete(answer).status_code == 204
    assert signed_in(staff).put(answer).status_code == 400
    assert status(member, orphan) == "member"


def test_only_a_member_of_an_ownerless_community_can_ask(club, orphan, boss, enrol):
    with pytest.raises(Refused, match="already has an owner"):
        ownership.ask_to_own(enrol("ann"), club)
    with pytest.raises(Forbidden):
        ownership.ask_to_own(boss, orphan)


def test_request_of_someone_since_banned_cannot_be_approved(orphan, member, staff):
    request = ownership.ask_to_own(member, orphan)
    roles.ban(staff, orphan, member.person)

    with pytest.raises(Refused, match="no longer waiting"):
        ownership.answer_request(staff, request.pk, approve=True)


def test_overlong_reason_is_refused(orphan, member, signed_in):
    page = signed_in(member).post("/c/tea/ownership/ask/", {"reason": "x" * 501}, follow=True)

    assert "at most 500 characters" in page.text
    assert not OwnershipRequest.objects.exists()
