import numpy as np
import pytest

from recommender.algorithms.variety import REACH, varied


def candidates(seed, count=80):
    """Best first, in a few clusters of near-copies."""
    random = np.random.default_rng(seed)
    vectors = np.eye(6)[random.integers(6, size=count)] + random.normal(0, 0.1, (count, 6))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return -np.sort(-random.exponential(size=count)), vectors @ vectors.T


def test_copies_of_the_best_item_make_way_for_something_else():
    similarity = np.eye(6)
    similarity[:3, :3] = 1
    assert varied([10, 9, 8, 7, 6, 1], similarity, 3).tolist() == [0, 3, 4]


def test_items_that_are_merely_related_keep_their_order():
    assert varied([1, 3, 2, 2], np.full((4, 4), 0.7), 4).tolist() == [1, 2, 3, 0]


def test_no_strength_means_best_first():
    assert varied(*candidates(0), 30, strength=0).tolist() == list(range(30))


def test_copies_are_kept_apart_when_all_scores_are_equal():
    assert varied(np.zeros(4), np.kron(np.eye(2), np.ones((2, 2))), 4).tolist() == [0, 2, 1, 3]


@pytest.mark.parametrize("seed", range(10))
def test_pages_neither_repeat_nor_skip_even_when_each_fetches_its_own_candidates(seed):
    scores, similarity = candidates(seed)
    whole = varied(scores, similarity, 1000).tolist()
    assert sorted(whole) == list(range(len(scores))) != whole
    for count in (1, 2, 12, 24, 36):
        fetched = count + REACH
        page = varied(scores[:fetched], similarity[:fetched, :fetched], count)
        assert page.tolist() == whole[:count]


def test_the_unit_and_origin_of_the_scores_do_not_matter():
    scores, similarity = candidates(1)
    assert np.array_equal(varied(scores, similarity, 20), varied(scores * 50 - 900, similarity, 20))


def test_no_candidates_give_an_empty_order():
    assert varied([], np.empty((0, 0)), 12).tolist() == []


@pytest.mark.parametrize(
    ("scores", "similarity"), [([1, 2], np.eye(3)), ([1, -np.inf], np.eye(2)), ([1], [[np.nan]])]
)
def test_mismatched_or_infinite_input_is_refused(scores, similarity):
    with pytest.raises(ValueError, match=r"(?i)similarit"):
        varied(scores, similarity, 2)
