import random

import pytest
from scipy import stats

from recommender.algorithms.interleaving import NOBODY, assign, credit, team_draft
from recommender.algorithms.tallies import Act, tally
from recommender.algorithms.verdicts import chi_squared, e_value


@pytest.mark.parametrize(
    ("wins", "losses", "expected"), [(70, 30, 40.438), (550, 450, 28.636), (55, 45, 0.908)]
)
def test_e_values_match_the_worked_examples(wins, losses, expected):
    assert e_value(wins, losses) == pytest.approx(expected, abs=0.0005)


def test_each_side_picks_its_best_item_that_is_left():
    merged = team_draft([[1, 2, 3, 4], [2, 1, 5]], coins=0b10, length=9)
    assert list(merged.items()) == [(1, 0), (2, 1), (5, 1), (3, 0), (4, 0)]


def test_every_position_is_credited_to_both_sides_equally_often_whatever_the_lists():
    chance = random.Random(0)
    for _ in range(200):
        lists = [chance.sample(range(9), chance.randrange(8)) for _ in range(2)]
        lead = [0] * 9
        for coins in range(16):
            for position, pick in enumerate(team_draft(lists, coins, 9).items()):
                lead[position] += {0: 1, 1: -1, NOBODY: 0}[
                    credit((0, 1), lists, position, *pick)[0]
                ]
        assert not any(lead), lists


def test_all_pairs_of_six_methods_get_their_share_of_people():
    pairs = [assign("salt", person, 7, 6).arms for person in range(3000)]
    assert len(set(pairs)) == 15
    assert stats.chisquare([pairs.count(pair) for pair in set(pairs)]).pvalue > 0.01


def clicks(visitors, arm, item=1):
    return [Act(who, 9, item, False, 0, arm, 1 - arm, arm, True, False) for who in visitors]


def test_a_person_has_one_vote_however_often_they_click():
    keen = [act for item in range(50) for act in clicks([1], 0, item)]
    torn = clicks([2], 0, 1) + clicks([2], 1, 2)
    assert tally(keen + torn + clicks([3], 1), 2, {})["wins"]["clicks"] == [[0, 1], [1, 0]]


def test_a_verdict_stays_when_later_votes_even_out():
    totals = tally(clicks(range(40), 1) + clicks(range(40, 80), 0), 2, {})
    assert totals["verdicts"]["clicks"] == [[1, 0]]


def test_chi_squared_agrees_with_scipy():
    expected = stats.chisquare([30, 20, 10], [24, 24, 12])
    assert chi_squared([30, 20, 10], [200, 200, 100]) == pytest.approx(
        (expected.statistic, 2, expected.pvalue)
    )
