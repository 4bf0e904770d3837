import pytest

from courses.records.arithmetic import Attempt, outcomes, totals


def added(*attempts):
    return totals(outcomes(attempts))


def test_the_gpa_weighs_by_credits_and_a_failure_counts_without_earning():
    record = Attempt(1, 1, 4, "A", 4), Attempt(2, 1, 1, "C", 2), Attempt(3, 1, 3, "F", 0)
    assert added(*record) == (5, 18 / 8)


@pytest.mark.parametrize(("grade", "credits"), [("P", 6), ("", 6), ("AU", 3), ("W", 3), ("I", 3)])
def test_a_pass_an_audit_or_a_withdrawal_is_never_averaged_as_zero(grade, credits):
    assert added(Attempt(1, 1, 3, "B", 3), Attempt(2, 1, 3, grade)) == (credits, 3)


def test_a_retaken_course_earns_credit_once_when_it_is_first_passed():
    tries = Attempt(1, 1, 3, "F", 0), Attempt(1, 2, 3, "D", 1), Attempt(1, 3, 3, "A", 4)
    assert [outcome.earned for outcome in outcomes(tries)] == [0, 3, 0]
    assert added(*tries).gpa == pytest.approx(5 / 3)


def test_a_repeatable_course_earns_its_varying_credits_up_to_its_limit():
    terms = enumerate((2, 3, 4, 1))
    tries = [Attempt(1, n, credits, repeatable=True, repeat_limit=6) for n, credits in terms]
    assert [outcome.earned for outcome in outcomes(tries)] == [2, 3, 1, 0]


def test_one_course_under_two_codes_in_one_term_counts_once():
    twice = [Attempt(1, 1, 3, "A", 4, repeatable=True)] * 2
    assert added(*twice, Attempt(2, 1, 3, "C", 2)) == (6, 3)


def test_courses_of_unknown_credits_weigh_alike():
    assert added(Attempt(1, 1, None, "A", 4), Attempt(2, 1, None, "B", 3)) == (0, 3.5)
    assert added() == (0, None)
