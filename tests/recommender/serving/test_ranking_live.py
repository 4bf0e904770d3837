import subprocess
import sys

import pytest

from recommender.serving.ranking import rank

ME, OLD, A, B, NEW = 99, [1, 2, 3, 4], 10, 11, 12


def camp(people, *ratings):
    return [(p, thing, r) for p in people for thing, r in zip([*OLD, A, B], ratings, strict=False)]


FANS, FOES = camp(range(8), 1, 1, 0, 0, 1, 0), camp(range(10, 18), 0, 0, 1, 1, 0, 1)


def test_opposite_tastes_get_opposite_orders():
    for own, best, worst in (((1, 1, 0, 0), A, B), ((0, 0, 1, 1), B, A)):
        found = rank(ME, FANS + FOES + camp([ME], *own), [NEW, B, A])
        assert found == [(best, "alike"), (NEW, "recent"), (worst, "unlikely")]


def test_a_dislike_from_those_who_reliably_disagree_is_a_vote_in_favour():
    foes = camp(range(100, 140), 0, 0, 1, 1, 0, 1)
    fans = camp(range(40), 1, 1, 0, 0)
    strangers = [(p, thing, r) for p in range(200, 240) for thing, r in ((A, 1), (B, 0))]
    found = rank(ME, foes + fans + strangers + camp([ME], 1, 1, 0, 0), [B, A])
    assert found == [(A, "opposed"), (B, "unlikely")]


def test_a_newcomer_gets_the_damped_mean_and_then_the_order_given():
    rows = [(p, 1, 5) for p in range(5)] + [(p, 2, 5 if p else 1) for p in range(40)]
    rows += [(p, 3, 1) for p in range(40)]
    assert rank(ME, rows, [8, 3, 1, 7, 2], scale=(1, 5)) == [
        (2, "popular"),
        (1, "popular"),
        (8, "recent"),
        (7, "recent"),
        (3, "unpopular"),
    ]


@pytest.mark.parametrize("rating", [0, 1])
def test_four_ratings_change_neither_order_nor_reason(rating):
    rows = FANS + FOES + camp([ME], 1, 1, 0, 0)
    few = [(person, NEW, rating) for person in range(4)]
    assert rank(ME, rows + few, [20, NEW, 21, A]) == rank(ME, rows, [20, NEW, 21, A])


def test_four_neighbours_among_strangers_give_no_personal_reason():
    votes = [(p, NEW, 1) for p in range(4)] + [(p, NEW, 0) for p in range(50, 54)]
    assert rank(ME, FANS + FOES + votes + camp([ME], 1, 1, 0, 0), [NEW]) == [(NEW, "recent")]


def test_no_ratings_and_unanimous_ratings_still_give_an_order():
    assert rank(ME, [], []) == []
    assert rank(ME, [(ME, 2, 1)], [2, 1]) == [(1, "recent"), (2, "rated")]
    rows = camp(range(6), 1, 1, 1, 1, 1) + camp([ME], 1, 1)
    assert rank(ME, rows, [NEW, A]) == [(A, "popular"), (NEW, "recent")]


def test_ranking_loads_neither_numba_nor_scikit_learn(tmp_path, monkeypatch):
    monkeypatch.setenv("SOCIALSITE_DATA_DIR", str(tmp_path))
    code = (
        "import sys, socialsite.wsgi; from recommender.serving.ranking import rank;"
        f"print(rank({ME}, {FANS + FOES + camp([ME], 1, 1, 0, 0)}, [{A}])[0].reason,"
        "{'numba', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b"alike set()\n"
