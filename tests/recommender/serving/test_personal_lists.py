import pytest

from communities.actions import details, joining, refusing
from communities.domain import DOMAIN
from recommender.algorithms import MODELS
from recommender.models import Feedback, Friendship, Person
from recommender.serving import attribution, buffer, taste


def topics(keys, count):
    return {key[:4] for key in list(keys)[:count]}


def test_join_changes_the_very_next_list_and_is_its_reason(city, member, feed):
    assert {card.source for card in feed(member).values()} == {"fallback"}

    joining.join(member, city["jazz0"])
    cards = feed(member)

    assert "jazz0" not in cards
    assert topics(cards, 7) == {"jazz"}
    assert next(iter(cards.values())).reason == "Because you joined Jazz Club 0"


def test_every_method_gives_a_full_list_without_what_is_held(city, member, feed):
    for key in ("hike0", "hike1"):
        joining.join(member, city[key])

    for method in set(MODELS) - {"factors"}:
        cards = feed(member, method=method)
        assert (len(cards), cards.keys() & {"hike0", "hike1"}) == (12, set()), method
        if method not in ("popular", "trending", "stereotype"):
            assert topics(cards, 4) == {"hike"}, method


def test_what_was_left_dismissed_hidden_or_refused_stays_out(city, member, staff, feed):
    for key in ("jazz0", "jazz1"):
        joining.join(member, city[key])
    joining.leave(member, city["jazz1"])
    taste.dismiss(DOMAIN, member.person_id, city["jazz2"])
    details.edit(staff, city["jazz3"], visibility="private")
    refusing.set_refusal(staff, city["jazz4"], city["jazz0"], refused=True)

    assert {key for key in feed(member, limit=50) if "jazz" in key} == {"jazz5", "jazz6", "jazz7"}

    taste.undismiss(DOMAIN, member.person_id, city["jazz2"])
    assert "jazz2" in feed(member)


def test_reason_does_not_name_what_went_private(city, member, staff, feed):
    joining.join(member, city["jazz0"])
    details.edit(staff, city["jazz0"], visibility="private")

    assert not any("Jazz Club 0" in card.reason for card in feed(member).values())


def test_named_interests_take_turns_at_once(city, member, feed):
    taste.change(DOMAIN, member.person_id, interests=["music", "Tech"])

    cards = feed(member)

    assert [key[:4] for key in cards] == ["jazz", "code"] * 6
    assert next(iter(cards.values())).reason == "Popular in Music, one of your interests"


def test_edited_words_and_ignored_items_steer_the_list(city, member, feed):
    joining.join(member, city["jazz0"])

    taste.change(DOMAIN, member.person_id, words={"hike": 1}, ignored=[city["jazz0"].pk])

    assert topics(feed(member), 5) == {"hike"}
    assert "jazz0" not in feed(member, limit=50)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"title": "Bebop Jam"}, "“Bebop”"),
        ({"title": "Choir", "categories": ["Music"]}, "in Music"),
    ],
)
def test_new_item_gets_one_place_with_those_it_fits(
    city, member, make_user, feed, load, rebuild, facts, reason
):
    load("communities", "item,title", "jazz0,Bebop Evenings")
    rebuild()
    new = details.create(make_user("founder"), **facts)
    hiker = make_user("hiker")
    joining.join(member, city["jazz0"])
    joining.join(hiker, city["hike0"])

    assert list(feed(member)).index(new.key) == 11
    assert reason in feed(member)[new.key].reason
    assert new.key not in feed(hiker)


def test_only_languages_that_they_read_are_shown(city, member, load, feed):
    load("communities", "item,language", "jazz1,de", "jazz2,en")
    Person.objects.filter(pk=member.person_id).update(attributes={"languages": ["en"]})
    joining.join(member, city["jazz0"])

    assert feed(member, limit=50).keys() & {"jazz1", "jazz2", "jazz3"} == {"jazz2", "jazz3"}


def test_friends_count_for_more_only_when_favoured(city, member, feed):
    joining.join(member, city["jazz0"])
    hikers = Person.objects.filter(memberships__community=city["hike3"])[:6]
    for friend in hikers:
        Friendship.objects.create(**Friendship.pair(member.person_id, friend.pk))
    assert "friends" not in feed(member, limit=50)["hike3"].reason

    taste.change(DOMAIN, member.person_id, favoured=["friends", "friends-of-friends", "country"])

    assert feed(member)["hike3"].reason == "Chosen by 6 of your friends"


def test_coming_back_is_a_signal_until_they_opt_out(city, member, feed, monkeypatch):
    def visit(day):
        monkeypatch.setattr(attribution, "today", lambda: 20_000 + day)
        for _reload in range(5):
            taste.notice_visit(DOMAIN, member.person_id, city["code0"].pk)
        buffer.flush()
        return {card.reason for card in feed(member).values()}

    because = "Because you spend time on Code Club 0"
    assert [because in visit(day) for day in range(3)] == [False, False, True]

    taste.change(DOMAIN, member.person_id, implicit=False)
    assert because not in visit(4)
    assert not Feedback.objects.exists()


def test_joining_takes_back_a_dismissal_and_hiding_forgets_the_visits(city, member, feed):
    taste.dismiss(DOMAIN, member.person_id, city["jazz0"])
    taste.notice_reading(DOMAIN, member.person_id, city["jazz0"].pk, 600)
    buffer.flush()

    joining.join(member, city["jazz0"])
    assert topics(feed(member), 7) == {"jazz"}

    joining.set_hidden(member, city["jazz0"], True)
    assert {card.source for card in feed(member).values()} == {"fallback"}


def test_reading_time_adds_up_to_a_cap(city, member):
    for _ in range(3):
        taste.notice_reading(DOMAIN, member.person_id, city["code0"].pk, 250)
        buffer.flush()

    assert Feedback.objects.get().value == taste.MOST_SECONDS


def test_paging_neither_repeats_nor_skips_after_a_join(city, member, signed_in):
    client = signed_in(member)
    joining.join(member, city["jazz0"])
    page = client.get("/api/v1/catalogues/communities/recommendations/?limit=5").json()
    keys = [result["item"] for result in page["results"]]
    joining.join(member, city[keys[0]])
    while page["next"]:
        page = client.get(page["next"]).json()
        keys += [result["item"] for result in page["results"]]

    assert sorted(keys) == sorted(set(city) - {"jazz0"})


def test_list_on_the_site_is_for_its_person_alone(city, member, staff, signed_in, client):
    path, key = "/api/v1/catalogues/communities/recommendations/", member.person.key

    assert signed_in(member).get(path, {"user": key}).status_code == 200
    assert client.get(path, {"user": key}).status_code == 401
    for other in (key, "jazz-fan1", "nobody"):
        assert signed_in(staff).get(path, {"user": other}).status_code == 403


@pytest.mark.parametrize("joins", [[], ["ann,wine"], ["ann,wine", "ann,beer"]])
def test_site_with_next_to_no_data_builds_and_serves(load, rebuild, member, feed, joins):
    load("memberships", "user,item", *joins)
    before = list(feed(member))

    assert rebuild("related", "personal", "ratings").state == "published"
    assert list(feed(member)) == before == [join[4:] for join in joins]


def test_routine_build_does_not_tune_again_until_the_data_has_grown(city, load, rebuild):
    def steps():
        jobs = rebuild("personal").parts.get().jobs.all()
        return {job.arguments["step"] for job in jobs}

    assert "tune" not in steps()
    load("memberships", "user,item", *(f"new{n},jazz{n % 8}" for n in range(300)))
    assert "tune" in steps()
