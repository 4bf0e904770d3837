import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from communities.actions import details, joining, merging
from communities.models import Membership
from communities.personal import actions, beliefs

HTMX = {"HX-Request": "true"}
PAGES = ["/", "/yours/", "/for-you/", "/for-you/because/", "/for-you/people/", "/for-you/trending/"]
PAGES += ["/taste/", "/taste/history/", "/taste/dismissed/"]


def keys(response):
    return [card["key"] for card in response.context["cards"]]


def shelves(response):
    return {title: [c["key"] for c in cards] for title, cards in response.context["shelves"]}


@pytest.mark.parametrize("built", [False, True])
def test_site_with_nothing_or_one_person_shows_every_page(member, mia, rebuild, built):
    for founding in (False, True):
        if founding:
            details.create(member, "Only One")
        if built:
            rebuild("related", "personal", "ratings")
        assert {path: mia.get(path).status_code for path in PAGES} == dict.fromkeys(PAGES, 200)
        assert "Nothing to suggest yet" in mia.get("/").text


def test_visitor_is_asked_to_sign_in(db, client):
    assert {client.get(path).url.partition("?")[0] for path in PAGES[1:]} == {"/accounts/login/"}


def test_newcomer_picks_interests_and_gets_a_feed_at_once(city, mia):
    before = mia.get("/")
    assert "What are you into?" in before.text
    assert "<h2>Popular on this site</h2>" in before.text

    after = mia.post("/taste/interests/", {"interests": ["Music"]}, follow=True)

    assert "What are you into?" not in after.text
    assert "<h2>For you</h2>" in after.text
    assert {key[:4] for key in keys(after)[:8]} == {"jazz"}


def test_skipping_is_remembered_and_the_feed_does_not_pose_as_personal(
    city, member, mia, signed_in
):
    mia.post("/taste/interests/", {"interests": ["Music"], "skip": ""})

    assert "What are you into?" not in signed_in(member).get("/").text
    assert "not personal yet" in mia.get("/for-you/").text
    assert "No one like you yet" in mia.get("/for-you/people/").text


def test_more_continues_the_home_feed_without_repeats(city, member, mia):
    joining.join(member, city["jazz0"])
    first = mia.get("/")
    second = mia.get(first.context["more"], headers={"HX-Target": "more"})

    assert "Because you joined Jazz Club 0" in first.text
    assert len(keys(first)) == 12
    assert sorted(keys(first) + keys(second)) == sorted(set(city) - {"jazz0"})
    assert "<html" not in second.text


def test_home_takes_no_more_queries_for_a_longer_history(city, member, mia):
    def queries():
        mia.get("/")
        with CaptureQueriesContext(connection) as captured:
            mia.get("/")
        return len(captured)

    joining.join(member, city["jazz0"])
    short = queries()
    for key in ("jazz1", "hike0", "hike1", "code0"):
        joining.join(member, city[key])

    assert 0 < queries() <= short <= 18


def test_dismissal_can_be_undone_in_place(city, member, mia):
    joining.join(member, city["jazz0"])

    assert "/c/jazz1/undismiss/" in mia.post("/c/jazz1/dismiss/", headers=HTMX).text
    assert "jazz1" not in keys(mia.get("/"))
    assert "/c/jazz1/dismiss/" in mia.post("/c/jazz1/undismiss/", headers=HTMX).text
    assert "jazz1" in keys(mia.get("/"))


def test_dismissal_can_be_undone_without_scripts(city, mia):
    origin = "http://testserver/for-you/?category=Music"
    back = mia.post("/c/jazz1/dismiss/", headers={"Referer": origin}).url
    assert "/c/jazz1/undismiss/" in mia.get(back).text

    assert mia.post("/c/jazz1/undismiss/", headers={"Referer": back}).url == origin
    assert "undismiss" not in mia.get(back).text


def test_shelves_follow_the_latest_joins_and_leave_out_what_is_held(city, member, staff, mia):
    for key in ("code0", "jazz0", "jazz1", "hike0"):
        joining.join(member, city[key])
    actions.set_dismissed(member, city["jazz2"], True)
    details.edit(staff, city["code0"], visibility="private")

    found = shelves(mia.get("/for-you/because/"))

    assert list(found) == ["Hike Club 0", "Jazz Club 1", "Jazz Club 0"]
    assert {key[:4] for key in found["Hike Club 0"]} == {"hike"}
    jazz = [key for shelf in found.values() for key in shelf if "jazz" in key]
    assert sorted(jazz) == [f"jazz{n}" for n in range(3, 8)]


def test_join_from_a_shelf_is_prompted_but_credited_to_no_grid(city, member, mia):
    joining.join(member, city["jazz0"])
    card = mia.get("/for-you/because/").context["shelves"][0][1][0]

    mia.post(f"{card['url']}join/", {"via": card["token"]})

    joined = Membership.objects.get(person=member.person_id, community=card["id"])
    assert (joined.prompted, joined.via) == (True, None)


@pytest.mark.parametrize("path", ["/for-you/", "/for-you/people/", "/for-you/trending/"])
def test_category_narrows_each_list(city, member, mia, path):
    for key in ("jazz0", "jazz1", "hike0", "hike1"):
        joining.join(member, city[key])

    assert {key[:4] for key in keys(mia.get(path, {"category": "Music"}))} == {"jazz"}
    assert mia.get(path, {"seen": "nonsense"}).status_code == 400


def test_dismissals_and_ignored_history_survive_a_merge(city, member, staff):
    joining.join(member, city["hike0"])
    actions.set_ignored(member, city["hike0"], True)
    for key in ("jazz0", "hike1"):
        actions.set_dismissed(member, city[key], True)

    merging.merge(staff, city["jazz0"], city["jazz1"])
    merging.merge(staff, city["hike0"], city["hike1"])

    assert list(beliefs.dismissed(member.person_id)) == [city["jazz1"]]
    (influence,) = beliefs.influences(member.person_id)
    assert (influence.community, influence.ignored) == (city["hike1"], True)
