import pytest

from courses.catalogue import codes
from courses.catalogue.prerequisites import read_entry


def entry(description, code="ART 100", prerequisites=""):
    return read_entry(codes.parse(code), description, prerequisites, {"ART", "BIO"})


def test_prerequisites_come_from_their_column_or_else_the_description():
    description = "A prerequisite for ART 300. Prerequisite: BIO 101. May be repeated."
    assert entry(description).rule == "BIO 101"
    assert entry(description, prerequisites="BIO 102").rule == "BIO 102"
    assert entry("A prerequisite for ART 300.").rule is None
    assert entry("", prerequisites="None.").rule is None


@pytest.mark.parametrize(
    ("description", "same_as", "see"),
    [
        ("Same as BIO 100 and LAW 110. See LAW 110.", ["BIO 100", "LAW 110"], "LAW 110"),
        ("Why draw? Cross listed as BIO-100/ART-100.", ["BIO 100"], None),
        ("Same as BIO 100 but with a studio.", [], None),
        ("The fee is the same as BIO 100.", [], None),
        ("Like ART 101, with an essay. See ART 101.", [], None),
    ],
)
def test_only_a_plain_statement_makes_two_courses_one(description, same_as, see):
    assert (entry(description).same_as, entry(description).see) == (same_as, see)


@pytest.mark.parametrize(
    ("code", "excluded"),
    [("ART 100", ["BIO 101", "BIO 102"]), ("BIO 101", ["ART 100"]), ("ART 500", [])],
)
def test_alternatives_do_not_exclude_each_other(code, excluded):
    text = "Credit is not given for both ART 100 and either BIO 101 or 102."
    assert entry(text, code).exclusions == excluded


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        ("Students cannot receive credit for both this course and BIO 101.", ["BIO 101"]),
        ("Credit is not given toward graduation for ART 100 if Bio 101 was passed.", ["BIO 101"]),
        ("Credit is not given for more than 6 hours of ART 100 and BIO 101.", []),
    ],
)
def test_exclusions(text, excluded):
    assert entry(text).exclusions == excluded


@pytest.mark.parametrize(
    ("text", "repeatable", "limit"),
    [
        ("May be repeated. 3 hours.", True, None),
        ("May be repeated to a maximum of six hours.", True, 6),
        ("May be repeated up to 3 hours in the same term, and 9 hours in all.", True, 9),
        ("May be repeated up to 3 hours per term.", True, None),
        ("May not be repeated.", False, None),
        ("Not repeatable for credit.", False, None),
        ("Prints with repeated patterns.", False, None),
    ],
)
def test_repeating(text, repeatable, limit):
    assert (entry(text).repeatable, entry(text).repeat_limit) == (repeatable, limit)


@pytest.mark.parametrize(
    "words",
    [
        "Must be taken concurrently with BIO 102.",
        "Requires concurrent registration in BIO 102.",
        "Concurrent enrollment in BIO 102 is required.",
    ],
)
def test_a_corequisite_needs_no_label(words):
    assert entry(f"A lab. {words}").rule == {"concurrent": "BIO 102"}
    both = entry(f"A lab. {words} Prerequisite: ART 101.")
    assert both.rule == {"all": ["ART 101", {"concurrent": "BIO 102"}]}
    assert both.prerequisite_text == f"ART 101. {words}"
