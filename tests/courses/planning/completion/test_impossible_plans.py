import pytest

from courses.planning.completion import complete
from courses.planning.programs.linear import Model, Solution
from courses.planning.programs.pieces import Held


@pytest.fixture
def ids(course):
    return {
        code: course(code, rule, **fields)
        for code, rule, fields in (
            ("ART 101", "", {"exclusions": ["ART 111"]}),
            ("ART 111", "", {}),
            ("ART 201", "ART 101", {}),
            ("ART 301", "ART 201", {}),
            ("ART 302", "ART 201", {}),
            ("BIO 201", "BIO 999", {}),
            ("BIO 301", "BIO 201", {}),
            ("LAW 201", "LAW 202", {}),
            ("LAW 202", "LAW 201", {}),
            ("MUS 101", "", {"seasons": ["summer"]}),
            ("MUS 102", "", {"credits": 20}),
        )
    }


@pytest.mark.parametrize(
    ("requirements", "terms", "limit", "said"),
    [
        (["ART 301"], 2, 18, "chain of 3 terms: ART 101, then ART 201, then ART 301, and 2 remain"),
        ([{"total_credits": 40}], 2, 15, "needs 40 credits, and 2 terms of 15 hold 30"),
        (["ART 111", "ART 201"], 8, 18, "ART 101 and ART 111 exclude each other. ART 101 is need"),
        ([{"choose": 1, "from": {"subject": "ZOO"}}], 8, 18, "No course matches"),
        (["ZOO 100"], 8, 18, "The catalogue has no ZOO 100"),
        (
            ["BIO 301"],
            8,
            18,
            "BIO 301 needs BIO 201, which needs BIO 999, which the catalogue lacks",
        ),
        (["LAW 201"], 8, 18, "LAW 201 needs LAW 202, which needs LAW 201, so the catalogue's"),
        (["MUS 101"], 8, 18, "MUS 101 is not offered in any term"),
        (["MUS 102"], 8, 18, "MUS 102 has 20 credits, and a term holds 18"),
        (["ART 301", "ART 302"], 3, 3, "need 12 credits, and 3 terms of 3 hold 9"),
        (["ART 301", "ART 302"], 3, 5, "There is no room for ART 30"),
        (["ART 111", {"one_of": ["ART 111"]}], 8, 18, "each counts only once"),
    ],
)
def test_the_reason_is_given(ids, draft, program, requirements, terms, limit, said):
    result = complete(draft(terms, limit), [program(*requirements)])
    assert said in result.reason
    assert result.proven


def test_a_limit_on_sharing_is_named(ids, draft, program):
    minor = program("ART 101", title="Drawing", kind="minor", max_shared_courses=0)
    assert "Drawing: At most 0 courses" in complete(draft(), [program("ART 101"), minor]).reason


def test_what_the_student_has_placed_is_never_dropped(ids, draft):
    early = draft(placed=[(ids["ART 201"], 1, True)])
    assert "ART 201 is fixed in Fall 2090" in complete(early, []).reason
    both = draft(held=[ids["ART 101"]], placed=[(ids["ART 111"], 1, False)])
    assert "Credit is not given for both" in complete(both, []).reason


def test_a_grade_that_is_too_low_needs_a_term_for_the_retake(course, draft, program):
    held = course("ART 110", seasons=["spring"])
    art = program("ART 110", min_grade="C")
    result = complete(draft(1, held=[held]), [art], record=[Held(held, 3, grade="D")])
    assert "Your grade in ART 110 is below C. ART 110 is not offered" in result.reason


def test_running_out_of_time_is_not_called_impossible(ids, draft, monkeypatch):
    monkeypatch.setattr(Model, "solve", lambda *_arguments: Solution(None, proven=False))
    result = complete(draft(), [], [ids["ART 301"]])
    assert not result.proven
    assert "one may exist" in result.reason
