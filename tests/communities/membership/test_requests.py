import re

import pytest

from communities.actions import admission, details, joining
from communities.models import Community
from recommender.errors import Forbidden, Refused

HTMX = {"HX-Request": "true"}


def test_creator_chooses_the_visibility_and_the_page_shows_it(member, signed_in):
    form = {"title": "Tea", "visibility": "moderated"}

    page = signed_in(member).post("/communities/new/", form, follow=True)

    assert "Moderated</li>" in page.text


def test_form_without_a_visibility_leaves_a_community_private(private, boss, url, signed_in):
    signed_in(boss).post(f"{url}manage/details/", {"title": "Dinner Club"})

    private.refresh_from_db()
    assert (private.title, private.visibility) == ("Dinner Club", "private")


def test_asking_twice_waits_once_and_tells_the_managers(
    moderated, boss, member, status, size, told
):
    joining.join(member, moderated)
    joining.join(member, moderated)

    assert (status(member), size()) == ("requested", 1)
    assert told(boss) == ["mia asks to join: Supper Club"]


def test_button_asks_and_withdraws(moderated, member, url, signed_in, status):
    client = signed_in(member)

    assert "Requested" in client.post(f"{url}join/", headers=HTMX).text
    assert "Ask to join" in client.post(f"{url}leave/", headers=HTMX).text
    assert status(member) == "left"


@pytest.mark.parametrize(
    ("answer", "outcome", "members", "news"),
    [
        ("approve", "member", 2, "You are now a member of Supper Club"),
        ("decline", "left", 1, "Your request to join Supper Club was declined"),
    ],
)
def test_manager_answers_from_the_queue(
    moderated, boss, member, url, signed_in, status, size, told, answer, outcome, members, news
):
    joining.join(member, moderated)
    target = f"{url}manage/requests/{member.person_id}/{answer}/"

    assert target in signed_in(boss).get(f"{url}manage/requests/").text
    signed_in(boss).post(target)

    assert (status(member), size(), told(member)) == (outcome, members, [news])


def test_nobody_approves_their_own_request(moderated, member, api, url, signed_in, status):
    client = signed_in(member)

    asked = client.put(f"{api}membership/").json()

    assert client.put(f"{api}requests/{member.person_id}/").status_code == 403
    assert client.get(f"{api}requests/").status_code == 403
    assert client.get(f"{url}manage/requests/").status_code == 403
    assert asked["standing"] == status(member) == "requested"


def test_withdrawn_request_cannot_be_approved(moderated, boss, member):
    joining.join(member, moderated)
    joining.leave(member, moderated)

    with pytest.raises(Refused, match="no longer waiting"):
        admission.answer_request(boss, moderated, member.person, approve=True)


def test_approval_keeps_the_grid_that_led_to_the_request(town, staff, member, signed_in):
    cheese, client = details.edit(staff, town["cheese"], visibility="moderated"), signed_in(member)
    token = re.search(r'/c/cheese/\?via=([^"]+)"', client.get("/c/wine/").text)[1]

    client.post("/c/cheese/join/", {"via": token})
    signed_in(staff).put(f"/api/v1/communities/cheese/requests/{member.person_id}/")

    assert cheese.memberships.current().get(person=member.person).via_id == town["wine"].pk


@pytest.mark.parametrize(("visibility", "outcome"), [("public", "member"), ("private", "left")])
def test_change_of_visibility_settles_requests(
    moderated, boss, member, status, told, visibility, outcome
):
    joining.join(member, moderated)

    details.edit(boss, moderated, visibility=visibility, title="Secret Name")

    assert status(member) == outcome
    assert "Supper Club" in told(member)[0]


def test_import_that_opens_a_community_settles_requests(load, member, status):
    load("communities", "item,visibility", "tea,moderated")
    tea = Community.objects.get(key="tea")
    joining.join(member, tea)

    load("communities", "item,visibility", "tea,public")

    assert status(member, tea) == "member"


def test_private_community_takes_no_requests(private, staff):
    with pytest.raises(Forbidden, match="invitation only"):
        joining.join(staff, private)
