from dataclasses import replace
from datetime import date

import pytest
from django.utils import timezone

from courses.catalogue import terms
from courses.catalogue.codes import key_of
from courses.catalogue.models import Course
from courses.planning.checking import (
    Checker,
    Draft,
    Facts,
    Held,
    Placement,
    calendar,
    check,
    facts,
    offered,
)

FALL, SPRING, SUMMER = TERMS = [*map(terms.parse, ["Fall 2040", "Spring 2041", "Summer 2041"])]


def course(pk, *codes, **fields):
    usual = {"least_credits": 3, "most_credits": 3, "seasons": ("fall", "spring", "summer")}
    return Facts(pk, codes[0], keys=frozenset(map(key_of, codes)), **usual | fields)


def draft(*placed, held=(), **fields):
    return Draft(
        TERMS,
        {each.id: each for each in [*held, *(its for its, _term in placed)]},
        [Held(each.id, 3) for each in held],
        [Placement(its.id, term.rank, 3) for its, term in placed],
        **fields,
    )


def kinds(*placed, **fields):
    return [finding.kind for finding in check(draft(*placed, **fields))]


INTRO = course(1, "ART 101", "DES 101")


def test_a_prerequisite_comes_in_an_earlier_term_under_any_of_its_codes():
    studio = course(2, "ART 201", rule="DES 101", requires={"DES101": 1})
    assert kinds((INTRO, FALL), (studio, SPRING)) == kinds((studio, FALL), held=[INTRO]) == []
    (finding,) = check(draft((INTRO, FALL), (studio, FALL)))
    assert (finding.text, finding.blocks) == ("Needs DES 101 first.", True)


def test_a_corequisite_may_share_the_term_but_not_come_later():
    lab = course(2, "ART 102", rule={"concurrent": "ART 101"})
    assert kinds((INTRO, FALL), (lab, FALL)) == []
    assert kinds((INTRO, SPRING), (lab, FALL)) == ["corequisite"]


def test_consent_is_never_silently_met_and_holds_for_one_course_only():
    rule = {"any": ["ART 101", {"check": "consent"}]}
    placed = (course(2, "ART 201", rule=rule), FALL), (course(3, "ART 202", rule=rule), FALL)
    (finding,) = check(draft(*placed, settled={2: {"consent"}}))
    assert (finding.course, finding.conditions, finding.blocks) == (3, ("consent",), False)


def test_a_prerequisite_that_the_catalogue_lacks_is_named_and_can_be_waived():
    placed = course(2, "ART 201", rule="ART 099"), FALL
    assert "The catalogue has no ART 099." in check(draft(placed))[0].text
    assert kinds(placed, waived={2}) == []


def test_an_exclusion_holds_whichever_of_the_two_entries_states_it():
    survey = course(2, "ART 100", exclusions=frozenset({"DES101"}))
    assert kinds((INTRO, FALL), held=[survey]) == ["exclusion"]
    assert kinds((survey, FALL), held=[INTRO]) == ["exclusion"]


def test_only_a_repeatable_course_comes_again_and_only_up_to_its_limit():
    assert kinds((INTRO, FALL), held=[INTRO]) == ["taken"]
    assert kinds((INTRO, FALL), (INTRO, SPRING)) == ["twice"]
    band = course(2, "MUS 100", repeatable=True, repeat_limit=6)
    assert kinds((band, FALL), (band, SPRING)) == []
    assert kinds((band, FALL), (band, SPRING), held=[band]) == ["repeat_limit"]


def test_a_term_may_reach_its_credit_limit_but_not_pass_it():
    full = draft((INTRO, FALL), (course(2, "ART 102"), FALL), max_credits=6)
    assert check(full) == []
    assert [f.kind for f in Checker(full).adding(course(3, "ART 103"), FALL)] == ["load"]
    assert [f.kind for f in check(replace(full, max_credits=5))] == ["load"]


def test_an_unknown_offering_warns_and_never_blocks():
    (finding,) = check(draft((course(1, "ART 101", seasons=()), FALL)))
    assert (finding.kind, finding.blocks) == ("offering_unknown", False)


def test_only_real_evidence_says_that_a_course_is_not_offered(load_courses):
    load_courses(
        "courses", "code,title,offered", "ART 1,A,", "ART 2,B,", "BIO 1,C,", "BIO 2,D,Spring term",
        "BIO 3,E,Fall of odd years", term="Fall 2019",
    )  # fmt: skip
    load_courses("sections", "code,section_id", "ART 1,1", term=SUMMER.name)
    load_courses("grades", "code,A,B", "ART 2,20,20", term=f"Fall {timezone.localdate().year - 1}")
    load_courses("grades", "code,A,B", "BIO 1,20,20", term="Fall 2001")
    loaded = facts.load(Course.objects.values_list("pk", flat=True))
    found = {its.code: [offered(its, term) for term in TERMS] for its in loaded.values()}
    assert found == {
        "ART 1": ["unknown", "unknown", "yes"],
        "ART 2": ["likely", "unknown", "no"],
        # It ran long ago. The summer's timetable has no biology, so it may be one department's.
        "BIO 1": ["unknown", "unknown", "unknown"],
        "BIO 2": ["no", "likely", "no"],
        "BIO 3": ["unknown", "no", "no"],
    }


@pytest.mark.parametrize(
    ("in_winter", "year"),
    [
        (5, ["Fall 2040", "Winter 2041", "Spring 2041"]),
        (1, ["Fall 2040", "Spring 2041", "Fall 2041"]),
    ],
)
def test_a_full_winter_means_quarters_and_a_short_one_does_not(load_courses, in_winter, year):
    for term, size in (("Fall 2024", 6), ("Winter 2025", in_winter)):
        load_courses("sections", "code,section_id", *(f"ART 1,{n}" for n in range(size)), term=term)
    first = calendar.upcoming(date(2040, 7, 1), seasons := calendar.campus())
    assert [term.name for term in calendar.following(first.rank - 1, seasons, 3)] == year
