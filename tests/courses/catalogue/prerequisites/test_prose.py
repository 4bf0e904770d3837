import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.catalogue import codes
from courses.catalogue.prerequisites import codes_in, evaluate, parse, read_entry, to_text

SUBJECTS = {"ART", "BIO", "PHYS", "EL ENG", "ACT", "IS"}


def entry(text):
    return read_entry(codes.parse("ART 400"), "", text, SUBJECTS)


def test_a_rule_is_plain_json():
    assert entry("ART 1 or BIO 2; credit or concurrent registration in ART 3.").rule == {
        "all": [{"any": ["ART 1", "BIO 2"]}, {"concurrent": "ART 3"}]
    }
    assert entry("Two of ART 1, ART 2 and ART 3, or consent of the dean").rule == {
        "any": [
            {"at_least": 2, "of": ["ART 1", "ART 2", "ART 3"]},
            {"check": "consent of the dean"},
        ]
    }


def pairs(table):
    return [line.strip().split("  =>  ") for line in table.strip().splitlines()]


CLEAR = """
    ART 1, ART 2, and ART 3 or BIO 4  =>  ART 1 and ART 2 and (ART 3 or BIO 4)
    ART 1, ART 2, or ART 3  =>  ART 1 or ART 2 or ART 3
    ART 1 and ART 2, or BIO 1 and BIO 2  =>  (ART 1 and ART 2) or (BIO 1 and BIO 2)
    [ART 1 and/or ART 2] &amp; (BIO-101 or 102)  =>  (ART 1 or ART 2) and (BIO 101 or BIO 102)
    ART 1 and one of BIO 1, BIO 2  =>  ART 1 and (BIO 1 or BIO 2)
    One of the following: ART 1; ART 2; ART 3  =>  ART 1 or ART 2 or ART 3
    Either ART 1 or both BIO 1 and BIO 2  =>  ART 1 or (BIO 1 and BIO 2)
    ART/BIO 210, Physics 7A, art101  =>  (ART 210 or BIO 210) and PHYS 7A and ART 101
    EL ENG 16A or XYZ 1234 or 15-213  =>  EL ENG 16A or XYZ 1234 or 15-213
    12A and 14  =>  ART 12A and ART 14
    ART 101 and 120 credits  =>  ART 101 and "120 credits"
    A GPA 300 by Fall 2019  =>  "A GPA 300 by Fall 2019"
    ART 1 Light and Shade and Colour, Life (BIO 1 or BIO 2)  =>  ART 1 and (BIO 1 or BIO 2)
    ART 1 and ART 2 or consent of the dean  =>  (ART 1 and ART 2) or "consent of the dean"
    ART 1; ART 2; or graduate standing  =>  (ART 1 and ART 2) or "graduate standing"
    ART 1 (or equivalent) and ART 2  =>  (ART 1 or "equivalent") and ART 2
    ART 1 and junior, senior, or PhD status  =>  ART 1 and "junior, senior, or PhD status"
    Prerequsite: ART 1 Corequisites: ART 2  =>  ART 1 and ART 2 concurrently
    Prerequisite or Corequisite: ART 1  =>  ART 1 concurrently
    ART 1, ART 2. ART 1 may be taken concurrently.  =>  ART 1 concurrently and ART 2
    ART 1 and ART 2 or concurrent enrollment  =>  ART 1 and ART 2 concurrently
    Undergraduate level ART 1 Minimum Grade of D [may be taken concurrently]  =>  ART 1 concurrently
    ART 1 or ART 2. ART 2 with a grade of B or better  =>  (ART 1 or ART 2) and "minimum grade of B"
    ART 1; ART 2 or BIO 2 is recommended  =>  ART 1 and advice "ART 2 or BIO 2 is recommended"
    Students must be concurrently enrolled in ART 1  =>  ART 1 concurrently
    Useful but not required: ART 1; ART 2  =>  advice "Useful but not required: ART 1; ART 2"
    ART 1. Recommended: ART 2; ART 3  =>  ART 1 and advice "Recommended: ART 2; ART 3"
"""
UNCLEAR = """
    ART 1 or ART 2 and BIO 1 or BIO 2  =>  (ART 1 or ART 2) and (BIO 1 or BIO 2)
    ART 1 and ART 2 or BIO 1 and BIO 2  =>  (ART 1 and ART 2) or (BIO 1 and BIO 2)
    ART 1, BIO 1 or BIO 2  =>  ART 1 and (BIO 1 or BIO 2)
    ART 1, ART 2, or consent of the dean  =>  ART 1 or ART 2 or "consent of the dean"
    (ART 1 or ART 2  =>  ART 1 or ART 2
    Must not have taken ART 1 and ART 2  =>  "Must not have taken ART 1 and ART 2"
    ART 1 or, with a portfolio, ART 2  =>  ART 1 or "with a portfolio, ART 2"
    A steady hand  =>  "A steady hand"
"""


@pytest.mark.parametrize(("text", "meaning"), pairs(CLEAR))
def test_clear_prose_is_understood(text, meaning):
    assert (to_text(entry(text).rule), entry(text).understood) == (meaning, True)


@pytest.mark.parametrize(("text", "meaning"), pairs(UNCLEAR))
def test_a_guess_is_not_reported_as_understood(text, meaning):
    assert (to_text(entry(text).rule), entry(text).understood) == (meaning, False)


def test_codes_inside_a_check_are_kept():
    rule = entry("Drawing as taught in EL ENG 16A or 16B, or in ACT 200").rule
    assert codes_in(rule) == ["EL ENG 16A", "EL ENG 16B", "ACT 200"]


def test_one_courses_equivalent_does_not_pass_for_anothers():
    rule = entry("ART 1 or equivalent; BIO 1 or equivalent").rule
    first, second = evaluate(rule, (), ()).checks
    assert evaluate(rule, (), (), [first]).checks == (second,)


@pytest.mark.parametrize("opening", ["(" * 500, "ART 1, or ART 2, and " * 150, "word " * 20_000])
def test_an_enormous_text_is_one_check(opening):
    found = entry(opening + "BIO 7")
    assert list(found.rule) == ["check"]
    assert "BIO 7" in codes_in(found.rule)
    assert not found.understood


CODES = ["ART 101", "BIO 2020", "EL ENG 16A", "ACT 200", "XYZ 300"]
PHRASES = (
    'and|or|,|;|.|(|)|[|]|/|:|*|"|\\|one of|two of the following:|either|both|not|e.g.,|none|'
    "equivalent|consent of instructor|recommended|Recommended:|Corequisite:|is required|formerly|"
    "concurrent enrollment in|may be taken concurrently|with a grade of C or better|Same as|Drawing"
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(CODES * 3 + PHRASES.split("|")), max_size=16))
def test_no_code_is_lost_and_every_reading_can_be_corrected(words):
    rule = entry(" ".join(words)).rule
    assert set(codes_in(rule)) == set(words) & set(CODES)
    assert parse(to_text(rule), strict=True) == rule


@settings(deadline=None, derandomize=True)
@given(st.text())
def test_any_text_can_be_read(text):
    rule = read_entry(codes.parse("ART 400"), text, text, SUBJECTS).rule
    assert parse(to_text(rule)) == rule
    evaluate(parse(text), (), ())


def test_a_series_in_one_subject_that_ends_in_or_equivalent_offers_a_choice():
    found = entry("ART 101, ART 102, ART 105 or equivalent")

    assert found.rule == {"any": ["ART 101", "ART 102", "ART 105", {"check": "equivalent"}]}
    assert not found.understood


DOTTED = """
    6.042 and 18.06.  =>  6.042 and 18.06
    (6.100A or 6.1200[J]), and 21M.011  =>  (6.100A or 6.1200) and 21M.011
    8.01 or permission of instructor. Coreq: 18.01  =>  (8.01 or "permission of instructor") and 18.01 concurrently
    CMS.100 and a GPA of at least 3.25  =>  CMS.100 and "a GPA of at least 3.25"
    6.042 and a 3.50 GPA and 12.00 units  =>  6.042 and "a 3.50 GPA and 12.00 units"
"""  # noqa: E501


@pytest.mark.parametrize(("text", "rule"), pairs(DOTTED))
def test_where_codes_are_numbers_with_a_dot_such_a_number_is_a_course(text, rule):
    assert read_entry(codes.parse("6.006"), "", text, ()).rule == parse(rule, strict=True)


def test_elsewhere_a_number_with_a_dot_is_not_a_course():
    assert not codes_in(entry("At least 3.25 in the major").rule)
