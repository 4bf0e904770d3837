import csv
from datetime import timedelta
from itertools import count

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from communities.actions import curating, joining, merging
from communities.models import Community, SurveyAnswer
from communities.questions import survey
from communities.questions.reports import REPORTS, findings_of
from recommender.algorithms.likeness import likeness
from recommender.algorithms.shares import wilson
from recommender.models import Event, Feedback, Likeness
from recommender.serving import attribution, buffer


def ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.fixture
def crowd(make_user):
    numbers = count()
    return lambda size: [make_user(f"u{next(numbers)}", date_joined=ago(99)) for _ in range(size)]


@pytest.fixture
def report(staff):
    """By measure and group: the total and the share."""
    return lambda name: {f[:2]: (f.total, f.value) for f in findings_of(staff, name)}


def joined(user, community, days, **fields):
    joining.join(user, community)
    community.memberships.filter(person=user.person).update(joined=ago(days), **fields)


def test_interval_is_the_published_one():
    # Newcombe (1998), Table II.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_card_is_remembered_as_it_was_first_shown(town, owner, member, signed_in):
    curating.pin(owner, town["wine"], town["bread"])
    signed_in(member).get("/c/wine/")
    curating.release(owner, town["wine"], town["bread"])
    signed_in(member).get("/c/wine/")
    buffer.flush()

    shown = {e.item.key: (e.get_source_display(), e.position) for e in Event.objects.all()}
    assert (shown["bread"], shown["cheese"]) == (("Pinned", 0), ("Computed", 1))


def test_pins_get_no_credit_for_coming_first(town, report):
    """Either kind is opened half the time in first place, and a tenth of the time in second."""
    visitors, where = count(0, 2), {"item": town["wine"], "place": town["cheese"]}
    for source, position, views in [(1, 0, 80), (1, 1, 20), (0, 0, 20), (0, 1, 80), (0, 5, 50)]:
        for n in range(views):
            who = where | {"day": attribution.today(), "visitor": next(visitors)}
            Event.objects.create(kind=0, source=source, position=position, **who)
            if n < views * {0: 0.5, 1: 0.1, 5: 0}[position]:
                Event.objects.create(kind=1, **who)

    found = report("picks")

    assert found["opened", "pinned"] == (100, pytest.approx(0.42))
    assert found["opened", "computed"] == (100, pytest.approx(0.42))


def test_clicks_without_joins_leave_out_members_and_secrets(town, crowd, report, signed_in, staff):
    people, wine = crowd(11), town["wine"]
    joined(people[0], wine, 3)
    for n, user in enumerate(people):
        client = signed_in(user)
        (card,) = (c for c in client.get("/c/cheese/").context["cards"] if c["key"] == "wine")
        client.get("/c/wine/", {"via": card["token"]})
        if n in (1, 2, 3):
            joining.join(user, wine, card["token"], hidden=n == 3)
    buffer.flush()
    assert report("unjoined")["community", "wine"] == (10, 0.2)

    merging.merge(staff, wine, town["cellar"])
    assert report("unjoined")["community", "cellar"] == (10, 0.2)

    Community.objects.filter(key="cellar").update(visibility="private")
    assert report("unjoined") == {("joined", "all"): (None, None)}


def test_staying_counts_only_those_whose_days_have_passed(town, crowd, report):
    wine, people = town["wine"], crowd(14)
    for user in people[:10]:
        joined(user, wine, 40, prompted=True)
    joined(people[10], wine, 10, prompted=True)
    joined(people[11], wine, 3, prompted=True)
    joined(people[12], wine, 40, prompted=True, hidden=True)
    joined(people[13], wine, 40)
    for user in people[:3]:
        joining.leave(user, wine)
    for user, days in [(people[0], 38), (people[1], 20)]:
        wine.memberships.filter(person=user.person).update(left=ago(days))
    for user, days in [(people[4], 12), (people[5], 36), (people[6], 40)]:
        time = int(ago(days).timestamp() * 1e6)
        Feedback.objects.create(person=user.person, item=wine, kind="view", time=time)

    found = report("staying")

    assert [
        found[m, "recommended"] for m in ("member_7", "member_30", "active_7", "active_30")
    ] == [
        (11, 10 / 11),
        (10, 0.8),
        (11, 1 / 11),
        (10, 0.1),
    ]
    assert found["member_7", "other"] == (None, None)


@pytest.mark.parametrize(("choice", "glad"), [("yes", True), ("dismiss", None)])
def test_survey_is_asked_once_and_only_when_on(town, crowd, signed_in, staff, choice, glad):
    (user,) = crowd(1)
    client = signed_in(user)
    for key, days in [("wine", 8), ("cheese", 8), ("linux", 2)]:
        joined(user, town[key], days)

    def asked():
        pages = {key: client.get(f"/c/{key}/").text for key in ("wine", "cheese", "linux")}
        return [key for key, page in pages.items() if "glad you joined" in page]

    assert asked() == []
    assert client.post("/api/v1/communities/wine/survey/", {"answer": "yes"}).status_code == 400
    signed_in(staff).post("/staff/questions/survey/", {"on": ""})
    assert asked() == ["wine", "cheese"]

    client.post("/c/wine/survey/", {"answer": choice})
    assert client.post("/api/v1/communities/wine/survey/", {"answer": "no"}).status_code == 204
    assert (asked(), SurveyAnswer.objects.get().glad) == ([], glad)


def test_survey_costs_a_community_page_no_query(town, crowd, signed_in, staff):
    (user,) = crowd(1)
    joined(user, town["wine"], 8)
    client, counts = signed_in(user), []
    client.get("/c/wine/")
    for on in (False, True):
        survey.switch(staff, on)
        with CaptureQueriesContext(connection) as queries:
            assert ("glad you joined" in client.get("/c/wine/").text) == on
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_reports_take_no_more_queries_for_more_people(town, crowd, staff):
    def queries_with(people):
        for user in people:
            joined(user, town["wine"], 40, via=town["cheese"].pk)
            who = {"day": attribution.today(), "visitor": attribution.visitor_for(user.person_id)}
            Event.objects.create(kind=1, item=town["wine"], place=town["cheese"], **who)
        with CaptureQueriesContext(connection) as queries:
            for name in REPORTS:
                findings_of(staff, name)
        return len(queries)

    assert queries_with(crowd(10)) == queries_with(crowd(3))


def test_one_more_answer_does_not_move_the_figure(crowd, report):
    for n, user in enumerate(crowd(11)):
        SurveyAnswer.objects.create(person=user.person, prompted=True, glad=n < 7)

    assert report("staying")["glad", "recommended"] == (10, 0.7)


def test_likeness_is_the_mean_over_pairs():
    # {0, 1}, {1, 2} and {3}: one pair shares half, and two share nothing.
    value, _margin = likeness(np.array([0, 1, 1, 2, 3]), np.array([0, 0, 2, 2, 3]))

    assert value == pytest.approx(0.5 / 3)


def test_likeness_keeps_one_figure_a_day_for_two_years(town, rebuild, report):
    today = Likeness.objects.get()
    for days in (5, 800):
        Likeness.objects.create(catalogue=today.catalogue, day=ago(days), value=0.1, margin=0)

    rebuild()

    assert [day for _, day in report("likeness")] == [str(ago(5).date()), str(today.day)]


@pytest.mark.parametrize("name", REPORTS)
def test_report_is_for_staff_as_page_file_and_api(town, name, staff, member, signed_in):
    paths = [f"/staff/questions/{name}/", f"/staff/questions/{name}/csv/"]
    paths.append(f"/api/v1/questions/{name}/")
    page, file, api = map(signed_in(staff).get, paths)

    assert page.status_code == 200
    rows = list(csv.DictReader(file.text.splitlines()))
    assert [row["group"] for row in rows] == [row["group"] for row in api.json()["results"]] != []
    assert {signed_in(member).get(path).status_code for path in paths} == {403}
