import random
from datetime import date, timedelta
from itertools import combinations, product

import pytest

from courses.catalogue.timetable import Offering, Slot
from courses.planning.schedule import solving
from courses.planning.schedule.components import Option
from courses.planning.schedule.dating import Dates
from courses.planning.schedule.generating import Wishes, generate
from courses.planning.schedule.weeks import Entry, Week

MONDAY, NO_DATES = date(2024, 8, 26), Dates({}, {}, {"": set()})


def made_up(chance, courses, sections):
    """Courses with lectures and sometimes labs, in whole and half terms."""

    def section(kind):
        start, (first, last) = (
            chance.randrange(18, 26) * 30,
            chance.choice([(0, 27), (0, 15), (14, 27)]),
        )
        dates = MONDAY + timedelta(first), MONDAY + timedelta(last)
        slot = Slot(kind, chance.choice(["MW", "TR", "M", "WF"]), start, start + 90, "", *dates, ())
        return Option.of(Offering(0, "", "", "", kind, "", None, None, "", (slot,), ()), NO_DATES)

    entries = []
    for n in range(courses):
        kinds = ["Lecture", "Lab"][: chance.randint(1, 2)]
        options = [section(kind) for kind in kinds for _ in range(chance.randint(1, sections))]
        entries.append(Entry(n, f"C {n}", "", "", 3, 3, 0, True, options))
    return Week(None, None, NO_DATES, entries)


def half_hours(option):
    (slot,) = option.section.meetings
    days = (
        slot.start_date + timedelta(n) for n in range((slot.end_date - slot.start_date).days + 1)
    )
    met = [day for day in days if "MTWRFSU"[day.weekday()] in slot.days]
    return set(product(met, range(slot.start, slot.end, 30)))


def every_week(entries):
    """By brute force, from each half hour of each day."""
    busy = {option: half_hours(option) for entry in entries for option in entry.options}
    menus = [
        [option for option in entry.options if option.section.type == kind]
        for entry in entries
        for kind in {option.section.type for option in entry.options}
    ]
    return {
        frozenset(week)
        for week in product(*menus)
        if not any(busy[one] & busy[other] for one, other in combinations(week, 2))
    }


@pytest.mark.parametrize("narrow", [False, True])
def test_alternatives_never_clash_and_are_found_whenever_there_is_one(monkeypatch, narrow):
    if narrow:
        monkeypatch.setattr(solving.Solver, "best", lambda *arguments: [])
    chance, outcomes = random.Random(0), set()
    for _ in range(80):
        week = made_up(chance, 4, 3)
        outcome, possible = generate(week, Wishes()), every_week(week.entries)
        found = {frozenset(c.option for c in each.classes) for each in outcome.alternatives}
        assert found <= possible
        assert bool(found) == bool(possible)
        outcomes.add(bool(found))
        if not found:
            assert not every_week(outcome.blocking)
            assert all(map(every_week, combinations(outcome.blocking, len(outcome.blocking) - 1)))
        elif not narrow:
            days = ({d for o in each for d in o.section.meetings[0].days} for each in possible)
            assert outcome.alternatives[0].days == min(map(len, days))
    assert outcomes == {True, False}


def test_a_hopeless_search_through_hundreds_of_sections_gives_up(monkeypatch):
    monkeypatch.setattr(solving, "MAX_STEPS", 3)
    monkeypatch.setattr(solving, "MAX_SCORED", 500)
    outcome = generate(made_up(random.Random(1), 12, 100), Wishes(free="TRF"))
    assert not outcome.alternatives
    assert "in time" in outcome.reason


@pytest.fixture
def basket(timetable, student):
    timetable(
        "ART 100,1,A,,,M,10:00,11:00",
        "BIO 100,2,early,,,M,8:00,9:00",
        "BIO 100,3,late,,,M,16:00,17:00,Closed",
        "BIO 100,4,friday,,,F,12:00,13:00",
        "BIO 100,5,clashing,,,M,10:30,11:30",
        "BIO 100,6,gone,,,M,11:00,12:00,Cancelled",
        "CS 100,7,C,,,M,10:00,10:30",
    )
    student.shop("ART 100", "BIO 100")


@pytest.mark.parametrize(
    ("wishes", "order"),
    [
        ({}, "early late friday"),
        ({"order": "gaps"}, "friday early late"),
        ({"after": "10:00", "free": "F"}, "late"),
        ({"before": "13:00"}, "early friday"),
        ({"only_open": "true"}, "early friday"),
    ],
)
def test_preferences_rule_out_and_rank(basket, student, wishes, order):
    assert student.weeks(**wishes) == [["A", label] for label in order.split()]


def test_a_locked_section_stays_and_the_cause_of_failure_is_named(basket, student):
    def why(**wishes):
        outcome = student.call("get", "alternatives/", **wishes)
        return outcome["blocking"], outcome["reason"].rpartition(". ")[2]

    assert why(free="M") == (["ART 100"], "Loosen one.")
    student.choose("BIO 100", "early", lock=True)
    assert student.weeks(after="09:00") == [["A", "early"]]
    student.choose("BIO 100", "clashing", lock=True)
    assert why() == (["ART 100", "BIO 100"], "Unlock one.")
    student.shop("CS 100")
    assert why() == (["ART 100", "CS 100"], "Switch a course off.")


def test_a_lab_goes_with_the_lecture_of_its_own_half_term(timetable, student):
    timetable(
        "BIO 100,1,LA,Lecture,A,M,9:00,9:50",
        "BIO 100,2,LB,Lecture,B,T,9:00,9:50",
        "BIO 100,3,BA,Lab,A,T,14:00,15:50",
        "BIO 100,4,BB,Lab,B,M,14:00,15:50",
    )
    student.shop("BIO 100")
    assert student.weeks() == [["BA", "LA"], ["BB", "LB"]]
