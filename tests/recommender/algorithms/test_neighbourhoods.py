"""item-knn, user-knn and recursive, against a worked example and plain references."""

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Because, Side
from recommender.algorithms.kernels.correlation import correlated_items
from recommender.algorithms.models import item_knn

NAMES = ["item-knn", "user-knn", "recursive"]
STARS = Side(scale=(1, 5))
TEXTBOOK = {"centre": "person", "shrinkage": 0, "damping": 0}
TWO_NEAREST = {**TEXTBOOK, "neighbours": 2, "disagreement": False}
ALICE, U1, U2, U3, U4 = EVERYONE = [
    [5, 3, 4, 4, 0],
    [3, 1, 2, 3, 3],
    [4, 3, 4, 3, 5],
    [3, 3, 1, 5, 4],
    [1, 5, 5, 2, 1],
]
U1_BLANKED = [3, 1, 2, 3, 0]
I5 = 4

with_and_without_alice = pytest.mark.parametrize("alice", [[ALICE], []], ids=["trained", "new"])


def rows(*dense):
    return sparse.csr_array(np.array(dense, np.float32))


def fit(name, people, side=STARS, **config):
    return MODELS[name](**config).fit(rows(*people), side)


def unclipped(model, history):
    return model.score(rows(history))[0, I5]


def four_places(value):
    return pytest.approx(value, abs=6e-5)


def random_ratings(seed, people=60, items=40, density=0.3):
    random = np.random.default_rng(seed)
    return rows(*random.uniform(1, 5, (people, items)) * (random.random((people, items)) < density))


def test_pearson_over_co_rated_items_gives_alice_the_worked_weights():
    people, weights = fit("user-knn", EVERYONE, **TEXTBOOK).similarities(rows(ALICE))
    assert people.tolist() == [1, 2, 3, 4]
    assert weights == four_places([0.8528, 0.7071, 0, -0.7921])


@with_and_without_alice
def test_the_two_nearest_people_predict_the_worked_rating(alice):
    model = fit("user-knn", [*alice, U1, U2, U3, U4], **TWO_NEAREST)
    assert unclipped(model, ALICE) == four_places(4.8720)


@with_and_without_alice
def test_one_who_reliably_disagrees_counts_too_and_the_prediction_is_clipped(alice):
    model = fit("user-knn", [*alice, U1, U2, U3, U4], **TEXTBOOK)
    assert unclipped(model, ALICE) == four_places(5.1845)
    assert model.predict(rows(ALICE), [0], [I5]).means == [5]


def test_adjusted_cosine_gives_the_worked_weights():
    arrays = fit("item-knn", EVERYONE, **TEXTBOOK).arrays()
    weights = np.bincount(arrays["nearest"][I5], arrays["weights"][I5])
    assert weights == four_places([0.8049, -0.9082, -0.7636, 0.4331])


def test_the_two_nearest_items_predict_the_worked_rating():
    model = fit("item-knn", EVERYONE, **TWO_NEAREST)
    assert model.predict(rows(ALICE), [0], [I5]).means == four_places([4.6502])
    assert model.explain(rows(ALICE), [I5]) == [Because("item", 0)]


def test_a_blanked_rating_is_predicted_from_the_neighbours_own_neighbours():
    model = fit("user-knn", [U1_BLANKED, U2, U3, U4], **TWO_NEAREST)
    assert unclipped(model, U1_BLANKED) == four_places(3.2157)


@with_and_without_alice
def test_a_close_neighbour_votes_with_their_predicted_rating_at_half_weight(alice):
    model = fit("recursive", [*alice, U1_BLANKED, U2, U3, U4], **TWO_NEAREST, trust=0.5)
    assert unclipped(model, ALICE) == four_places(5.1119)


@pytest.mark.parametrize("name", NAMES)
def test_by_default_a_few_shared_ratings_move_a_prediction_only_a_little(name):
    bold = unclipped(fit(name, EVERYONE, **TEXTBOOK), ALICE)
    shrunk = unclipped(fit(name, EVERYONE, centre="person"), ALICE)
    assert 4 < shrunk < 4 + (bold - 4) / 2


@pytest.mark.parametrize("name", ["user-knn", "recursive"])
@pytest.mark.parametrize("history", [[1, 1, 0, 0], [1, 1, 1, 0]], ids=["same", "since joined"])
def test_a_persons_own_row_does_not_take_a_neighbours_place(name, history):
    model = fit(name, [[1, 1, 0, 0], [1, 1, 0, 1], [1, 1, 0, 1]], None, neighbours=2)
    assert model.score(rows(history))[0, 3] == pytest.approx(1)
    assert model.explain(rows(history), [3]) == [Because("people")]


@pytest.mark.parametrize("name", NAMES)
def test_one_other_persons_signal_is_no_evidence(name):
    model = fit(name, [[1, 1, 1, 1, 0], [1, 1, 1, 0, 1], [1, 1, 1, 0, 1]], None)
    history = rows([1, 1, 0, 0, 0])
    assert model.score(history)[0, 3] == 0 < model.score(history)[0, 4]
    assert [why.kind == "none" for why in model.explain(history, [3, 4])] == [True, False]


@pytest.mark.parametrize("name", NAMES)
def test_one_other_persons_rating_is_no_evidence(name):
    model = fit(name, [U2, U1_BLANKED, [4, 2, 3, 4, 0]], **TEXTBOOK)
    assert unclipped(model, ALICE) == pytest.approx(4)
    assert model.explain(rows(ALICE), [I5]) == [Because("none")]


def test_recursion_reaches_what_only_the_neighbours_neighbours_hold():
    people, history = [[1, 1, 0], [0, 1, 1], [0, 1, 1]], rows([1, 0, 0])
    assert fit("user-knn", people, None).score(history)[0, 2] == 0
    assert fit("recursive", people, None).score(history)[0, 2] == pytest.approx(0.5)


@pytest.mark.parametrize("name", NAMES)
def test_a_history_cut_to_one_category_finds_that_categorys_neighbours(name):
    """She shares her taste in films (items 0 to 2) with some, and in books (3 to 5) with others."""
    film_friend, book_friend = [5, 1, 4, 1, 5, 2, 5], [1, 5, 2, 5, 1, 4, 1]
    model = fit(name, [film_friend] * 8 + [book_friend] * 8)
    films, books = model.score(rows([5, 1, 4, 0, 0, 0, 0], [0, 0, 0, 5, 1, 4, 0]))[:, 6]
    assert films > 3.3
    assert books < 2.9


@pytest.mark.parametrize("name", NAMES)
def test_predictions_are_the_scores_clipped_in_any_order(name, monkeypatch):
    monkeypatch.setattr(item_knn, "BLOCK_CELLS", 300)
    monkeypatch.setattr(item_knn, "BLOCK_PAIRS", 16)
    matrix, random = random_ratings(0), np.random.default_rng(0)
    model = MODELS[name](neighbours=9, shrinkage=1, damping=0.1).fit(matrix, STARS)
    people, items = random.integers(0, matrix.shape, (500, 2)).T
    expected = model.score(matrix)[people, items].clip(1, 5)
    np.testing.assert_allclose(model.predict(matrix, people, items).means, expected, atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("disagreement", [False, True])
@pytest.mark.parametrize(("items", "density", "k"), [(90, 0.4, 3), (400, 0.02, 2), (12, 0.5, 12)])
def test_the_kernel_keeps_the_strongest_correlations(seed, disagreement, items, density, k):
    residuals = random_ratings(seed, 200, items, density)
    residuals.data -= 3
    x = residuals.toarray().astype(float)
    held = (x != 0) * 1.0
    overlaps, squares = held.T @ held, (x**2).T @ held
    expected = x.T @ x / np.sqrt(squares * squares.T + 1e-30) * overlaps / (overlaps + 5)
    expected *= (overlaps >= 2) & ~np.eye(items, dtype=bool) & (disagreement | (expected > 0))

    nearest, weights = correlated_items(residuals, k, 5, 2, disagreement)

    at_nearest = np.take_along_axis(expected, nearest, axis=1) * (weights != 0)
    np.testing.assert_allclose(weights, at_nearest, atol=1e-5)
    np.testing.assert_allclose(np.sort(abs(weights)), np.sort(abs(expected))[:, -k:], atol=1e-5)


def test_implicit_item_scores_are_sums_of_shrunk_cosines():
    held = (random_ratings(1).toarray() > 0) * 1.0
    overlaps, sizes = held.T @ held, held.sum(axis=0)
    weights = overlaps / (np.outer(sizes**0.7, sizes**0.3) + 4) * (overlaps >= 2)
    np.fill_diagonal(weights, 0)
    model = fit("item-knn", held, None, shrinkage=4, beta=0.3)
    np.testing.assert_allclose(model.score(held), held @ weights, rtol=1e-5)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("config", [{"neighbours": 0}, {"shrinkage": -1}, {"centre": "middle"}])
def test_a_senseless_setting_is_refused_by_name(name, config):
    with pytest.raises(ValueError, match=next(iter(config))):
        fit(name, EVERYONE, **config)
