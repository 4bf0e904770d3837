import re

import pytest

from communities.actions import details, joining, ratings
from communities.domain import DOMAIN
from communities.models import Membership, Rating
from communities.models.community import recount
from recommender.models import Feedback
from recommender.serving import buffer, taste

API = "/api/v1/me/taste/"


def noticed():
    buffer.flush()
    return sorted(Feedback.objects.values_list("item__key", "kind", "value"))


def patch(client, **fields):
    return client.patch(API, fields, content_type="application/json")


def test_words_come_from_the_history_and_can_be_edited(city, member, mia, feed):
    joining.join(member, city["jazz0"])
    assert "jazz" in mia.get("/taste/").context["inferred"]

    for word, weight in ((" Hike", 1), ("jazz", -1), ("code", 1), ("code", 0)):
        mia.post("/taste/words/", {"word": word, "weight": weight})
    page = mia.get("/taste/").context

    assert page["edited"] == [("hike", 1), ("jazz", -1)]
    assert "jazz" not in page["inferred"]
    assert next(iter(feed(member, method="content")))[:4] == "hike"
    mia.post("/taste/words/", {"reset": ""})
    assert mia.get("/taste/").context["edited"] == []


@pytest.mark.parametrize(
    ("word", "weight"), [("two words", 1), ("<b>", 1), ("x" * 41, 1), ("", 1), ("jazz", 7)]
)
def test_bad_word_is_refused_with_a_message(member, mia, word, weight):
    page = mia.post("/taste/words/", {"word": word, "weight": weight}, follow=True)

    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert taste.taste_of(DOMAIN, member.person_id).words == {}


def test_history_says_why_and_each_entry_can_be_ignored(city, member, mia):
    joining.join(member, city["jazz0"])
    ratings.rate(member, city["jazz0"], 5)
    mia.post("/c/hike0/reading/", {"seconds": 600})
    buffer.flush()

    page = mia.get("/taste/history/").context["page"]
    assert [(entry.community.key, entry.why) for entry in page] == [
        ("jazz0", "You joined · You rated it well"),
        ("hike0", "You spend time there"),
    ]

    mia.post("/c/jazz0/ignore/")
    assert "Jazz Club 0" not in mia.get("/").text
    assert "Count again" in mia.get("/taste/history/").text
    mia.post("/c/jazz0/unignore/")
    assert "Because you joined Jazz Club 0" in mia.get("/").text


def test_what_went_private_is_named_nowhere(city, member, staff, mia):
    mia.post("/c/hike0/reading/", {"seconds": 600})
    buffer.flush()
    mia.post("/c/jazz0/dismiss/")
    paths = ["/taste/history/", "/taste/dismissed/", "/?dismissed=jazz0", f"{API}history/"]
    paths.append("/api/v1/me/dismissals/")
    assert "hike" in mia.get(API).json()["inferred_words"]
    assert all(re.search("(Hike|Jazz) Club 0", mia.get(path).text) for path in paths)

    for key in ("hike0", "jazz0"):
        details.edit(staff, city[key], visibility="private")

    assert not any(re.search("(Hike|Jazz) Club 0", mia.get(path).text) for path in paths)
    assert mia.get(API).json()["inferred_words"] == []
    assert mia.put("/api/v1/me/dismissals/jazz0/").status_code == 404


def test_visit_and_reading_are_recorded_until_one_opts_out(town, mia):
    for _ in range(2):
        assert "reading.js" in mia.get("/c/wine/").text
        assert mia.post("/c/wine/reading/", {"seconds": 20}).status_code == 204
    assert noticed() == [("wine", "dwell", 40), ("wine", "view", 1)]

    mia.post("/taste/opt-out/")

    assert "reading.js" not in mia.get("/c/wine/").text
    mia.post("/c/wine/reading/", {"seconds": 20})
    assert noticed() == []
    mia.post("/taste/opt-in/")
    mia.get("/c/wine/")
    assert noticed() == [("wine", "view", 1)]


def test_nothing_is_recorded_where_private_or_hidden_or_when_nobody_looks(
    town, member, owner, mia, client, signed_in
):
    joining.join(member, town["cheese"], hidden=True)
    joining.join(member, town["linux"])
    signed_in(owner).get("/c/wine/?preview")
    secret = details.create(member, "Secret", visibility="private")

    for slug in ("cheese", secret.slug):
        assert "reading.js" not in mia.get(f"/c/{slug}/").text
        mia.post(f"/c/{slug}/reading/", {"seconds": 20})
    mia.get("/c/linux/", headers={"Sec-Purpose": "prefetch"})
    mia.get("/c/linux/", headers={"User-Agent": "Googlebot/2.1"})
    mia.head("/c/linux/")
    client.get("/c/linux/", headers={"User-Agent": "Mozilla/5.0"})

    assert noticed() == []


def test_impossible_reading_time_is_refused(town, mia):
    for sent in ({}, *({"seconds": bad} for bad in ("", "nan", "inf", "-5", "0", "601"))):
        assert mia.post("/c/wine/reading/", sent).status_code == 400
    assert noticed() == []


def test_prediction_needs_ratings_on_both_sides(city, member, mia, rebuild):
    pairs = Membership.objects.exclude(community=city["code0"]).values_list(
        "person", "community", "community__key"
    )
    Rating.objects.bulk_create(
        Rating(person_id=person, community_id=pk, stars=(2 if key == "jazz2" else 4) + person % 2)
        for person, pk, key in pairs
    )
    recount([community.pk for community in city.values()])
    rebuild("ratings")

    def stars(key):
        return mia.get(f"/c/{key}/prediction/").context.get("stars")

    assert stars("jazz1") is None
    assert "prediction/" not in mia.get("/c/jazz1/").text
    joining.join(member, city["jazz0"])
    ratings.rate(member, city["jazz0"], 4)

    assert "/c/jazz1/prediction/" in mia.get("/c/jazz1/").text
    assert stars("jazz2").value < 3 < stars("jazz1").low <= stars("jazz1").high
    assert (stars("jazz0"), stars("code0")) == (None, None)
    fragment = mia.get("/c/jazz1/prediction/", headers={"HX-Target": "prediction"}).text
    assert f"You would give this about <strong>{stars('jazz1').value}<" in fragment


def test_api_changes_only_the_fields_that_it_is_sent(city, mia, client):
    patch(mia, interests=["music"], favoured=["friends"])
    answer = patch(mia, words={"Hike": -1}, implicit=False).json()

    assert answer == {
        "interests": ["Music"],
        "words": {"hike": -1},
        "inferred_words": [],
        "favoured": ["friends"],
        "implicit": False,
    }
    for bad in ({"interests": ["Nope"]}, {"words": {"a": 2}}, {"favoured": ["cats"]}):
        assert patch(mia, **bad).status_code == 400
    assert client.get(API).status_code == 401


def test_api_dismisses_and_ignores_and_undoes_both(city, member, mia):
    joining.join(member, city["jazz0"])

    def state():
        dismissed = mia.get("/api/v1/me/dismissals/").json()["results"]
        (entry,) = mia.get(f"{API}history/").json()["results"]
        return [community["key"] for community in dismissed], entry["ignored"]

    for send, expected in ((mia.put, (["hike0"], True)), (mia.delete, ([], False))):
        for path in ("/api/v1/me/dismissals/hike0/", f"{API}ignored/jazz0/") * 2:
            assert send(path).status_code == 204
        assert state() == expected
