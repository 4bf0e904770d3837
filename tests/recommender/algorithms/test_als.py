"""`als` against the paper's dense formulas, and the compiled top N against the definition."""

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Because, Side
from recommender.algorithms.kernels import least_squares, running
from recommender.algorithms.kernels.best import best_of_scores
from recommender.algorithms.models.base import LARGE_BATCH, best_unheld

ALS = MODELS["als"]


def strengths(seed, people, items):
    """Some people hold nothing, the first holds everything, and popularity is skewed."""
    random = np.random.default_rng(seed)
    held = random.random((people, items)) < random.random((people, 1)) * random.random(items) ** 4
    held[0], held[1] = True, False
    return sparse.csr_array((held * random.integers(1, 9, held.shape)).astype(np.float32))


def extra_of(model, matrix):
    return model.fitted["gain"] * np.log2(1 + matrix.toarray().astype(float))


def solved(extra, other, gram):
    """Equation 4 of the paper, for each row."""
    systems = gram + other.T * extra[:, None] @ other
    return np.linalg.solve(systems, ((extra + (extra > 0)) @ other)[..., None])[..., 0]


@pytest.mark.parametrize("factors", [3, 16, 20])
def test_the_fit_follows_the_papers_alternation(factors, monkeypatch):
    monkeypatch.setattr(least_squares, "FITTING_STEPS", 50)
    monkeypatch.setattr(least_squares, "CHUNK_WORK", 300)
    extra, penalty = strengths(factors, 60, 40), 2.0
    items = start = np.random.default_rng(0).normal(size=(40, factors))
    ridge = penalty * np.eye(factors)
    for _ in range(3):
        people = solved(extra.toarray(), items, items.T @ items + ridge)
        items = solved(extra.toarray().T, people, people.T @ people + ridge)
    whitened = least_squares.alternate(extra, start, penalty, iterations=3)
    expected = items @ np.linalg.solve(items.T @ items + ridge, items.T)
    assert whitened @ whitened.T == pytest.approx(expected, abs=1e-4)


def test_a_few_steps_a_round_reach_the_loss_of_exact_solving(monkeypatch):
    matrix = strengths(0, 200, 60)

    def loss():
        model = ALS(factors=8).fit(matrix)
        extra = extra_of(model, matrix)
        return ((1 + extra) * ((extra > 0) - model.score(matrix)) ** 2).sum()

    quick = loss()
    monkeypatch.setattr(least_squares, "FITTING_STEPS", 50)
    assert quick == pytest.approx(loss(), rel=0.02)


def test_histories_shorter_and_longer_than_the_factors_are_folded_in_exactly():
    matrix = strengths(1, 80, 50)
    model = ALS(factors=8).fit(matrix)
    items = model.fitted["items"].astype(float)
    expected = solved(extra_of(model, matrix), items, np.eye(8)) @ items.T
    assert model.score(matrix) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("factors", [4, 16])
def test_the_reason_is_the_largest_term_of_the_papers_decomposition(factors):
    model = ALS(factors=factors).fit(strengths(2, 80, 30))
    history = sparse.csr_array(np.isin(np.arange(30), [0, 3, 4, 9, 17, 22])[None] * np.float32(2))
    items, extra = model.fitted["items"].astype(float), extra_of(model, history)[0]
    weighted_similarity = items @ np.linalg.solve(
        np.eye(factors) + items.T * extra @ items, items.T
    )
    terms = weighted_similarity * (extra + (extra > 0))
    assert terms.sum(axis=1) == pytest.approx(model.score(history)[0], abs=1e-4)
    expected = [
        Because("item", row.argmax()) if row.max() > 0 else Because("none") for row in terms
    ]
    assert model.explain(history, range(30)) == expected


def test_a_poor_rating_draws_nothing_toward_it():
    model = ALS(factors=4).fit(strengths(3, 50, 20), Side(scale=(1, 8)))
    history = sparse.csr_array(np.eye(1, 20, dtype=np.float32))
    assert not model.score(history).any()
    assert model.score(history * 8).any()


def test_the_number_of_threads_does_not_change_the_fit(monkeypatch):
    monkeypatch.setattr(least_squares, "CHUNK_WORK", 300)
    fits = []
    for threads in (1, 3):
        monkeypatch.setattr(running, "thread_count", lambda _, threads=threads: threads)
        fits.append(ALS(factors=8).fit(strengths(4, 100, 40)).fitted["items"])
    assert np.array_equal(*fits)


def test_next_to_no_regularisation_and_more_factors_than_items_still_fit():
    matrix = strengths(5, 30, 6)
    scores = ALS(factors=16, regularisation=1e-12).fit(matrix).score(matrix)
    assert scores == pytest.approx(matrix.sign().toarray(), abs=0.05)


def test_items_with_the_same_people_are_copies_and_an_unknown_item_is_like_nothing():
    dense = np.arange(80)[:, None] % 5 == np.arange(20) % 5
    similarity = ALS(factors=8).fit(dense).similarity([2, 7, 5, -1])
    assert similarity[0, 1] == pytest.approx(1, abs=1e-3)
    assert abs(similarity[0, 2]) < 0.1
    assert not similarity[3].any()


@pytest.mark.parametrize("setting", [{"factors": 0}, {"alpha": 0}, {"regularisation": np.nan}])
def test_impossible_settings_are_refused(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        ALS(**setting)


@pytest.mark.parametrize(
    ("items", "factors", "k"), [(900, 16, 10), (700, 20, 40), (130, 3, 1), (7, 8, 10)]
)
def test_a_large_batch_gets_the_lists_that_the_scores_define(items, factors, k, monkeypatch):
    monkeypatch.setattr(least_squares, "CHUNK_WORK", 5000)
    matrix = strengths(items, LARGE_BATCH, items)
    model = ALS(factors=factors, iterations=4).fit(matrix[1:])
    found, scores = model.recommend(matrix, k), model.score(matrix)
    expected = best_unheld(scores, matrix, k)
    assert found.scores == pytest.approx(expected.scores, abs=1e-4)
    listed = found.items >= 0
    assert np.array_equal(listed, expected.items >= 0)
    own_scores = np.take_along_axis(scores, found.items, axis=1)
    assert own_scores[listed] == pytest.approx(found.scores[listed], abs=1e-4)
    assert (found.items == expected.items).mean() > 0.99  # all but near ties
    assert np.array_equal(found.items[1], expected.items[1])  # an empty history


@pytest.mark.parametrize("seed", range(20))
def test_compiled_selection_equals_numpys_ties_and_padding_included(seed):
    random = np.random.default_rng(seed)
    items, k = random.choice([1, 5, 63, 64, 65, 300]), random.choice([1, 10, 16, 17, 100])
    held = strengths(seed, 12, items)
    scores = random.integers(-3, random.choice([2, 1000]), held.shape).astype(np.float32)
    scores[random.random(held.shape) < 0.1] = -np.inf
    found, expected = best_of_scores(scores.copy(), held, k), best_unheld(scores, held, k)
    assert np.array_equal(found.places, expected.items)
    assert np.array_equal(found.scores, expected.scores)
