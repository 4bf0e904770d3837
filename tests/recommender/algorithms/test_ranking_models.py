"""The ranking models, against their formulas written out in plain NumPy."""

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Because, Histories, Side
from recommender.algorithms.models.inputs import training
from recommender.algorithms.models.inverse import inverse_gram
from recommender.algorithms.models.tables import strongest_by_row

DAY = 86_400


def joins(seed, people=80, items=25, density=0.2):
    return (np.random.default_rng(seed).random((people, items)) < density).astype(float)


def weights_of(model):
    return model.score(np.eye(model.item_count))


def test_repeated_strengths_add_up_and_the_last_repeated_rating_counts():
    entries = sparse.coo_array(([2, 1, 0], ([0, 0, 0], [1, 0, 1])), shape=(1, 2))
    strengths, side = training(entries, Side(times=np.array([10, 20, 30])))
    assert (strengths.data.tolist(), side.times.tolist()) == ([1, 2], [20, 30])
    assert training(entries, Side(scale=(0, 2)))[0].data.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("matrix", "side"),
    [
        ([[np.nan]], None),
        ([[-1]], None),
        ([[1]], Side(scale=(5, 1))),
        ([[1]], Side(documents=[])),
        ([[1]], Side(groups=[])),
        ([[1]], Side(times=np.zeros(2))),
    ],
)
def test_bad_training_data_is_refused(matrix, side):
    with pytest.raises(ValueError, match=r"finite|scale|length"):
        MODELS["popular"]().fit(matrix, side)


def test_popular_counts_people_not_strengths_and_older_items_win_ties():
    model = MODELS["popular"]().fit([[9, 1, 0, 1], [0, 1, 1, 0]])
    assert model.recommend(np.zeros((1, 4)), 3).items.tolist() == [[1, 0, 2]]


def test_popular_damps_a_mean_rating_toward_everyone():
    model = MODELS["popular"](damping=2).fit([[5, 2], [0, 2]], Side(scale=(1, 5)))
    means = model.predict(np.zeros((1, 2)), [0, 0, 0], [0, 1, -1]).means
    assert means == pytest.approx([(5 + 2 * 3) / 3, (4 + 2 * 3) / 4, 3])


def test_a_signal_trends_half_as_much_after_each_half_life():
    times = np.array([14 * DAY, 7 * DAY, np.nan, 0])
    model = MODELS["trending"](half_life_days=7).fit(
        [[1, 1, 1, 0], [0, 1, 0, 0]], Side(times=times)
    )
    assert model.score(np.zeros((1, 4)))[0] == pytest.approx([1, 0.75, 0, 0], abs=1e-5)
    kinds = [because.kind for because in model.explain(np.zeros((1, 4)), range(4))]
    assert kinds == ["trending", "trending", "popular", "none"]


def test_a_group_is_shrunk_toward_everyone_and_one_under_five_people_says_nothing():
    matrix = [[1, 0]] * 5 + [[0, 1]] * 15
    groups = [["five"]] * 5 + [["four"]] * 4 + [[]] * 11
    model = MODELS["stereotype"](shrinkage=10).fit(matrix, Side(groups=groups))
    asked = Histories(np.zeros((3, 2)), [["five"], ["four"], []])
    expected = [[(5 + 2.5) / 15, 7.5 / 15], [0.25, 0.75], [0.25, 0.75]]
    np.testing.assert_allclose(model.score(asked), expected, rtol=1e-6)
    reasons = model.explain(asked.rows(0, 1), [0, 1])
    assert reasons == [Because("group", label="five"), Because("popular")]


def test_a_group_predicts_a_rating_only_where_five_of_it_gave_one():
    matrix = [[5, 5]] * 4 + [[5, 0]] + [[1, 1]] * 5
    side = Side(scale=(1, 5), groups=[["fans"]] * 5 + [[]] * 5)
    model = MODELS["stereotype"](shrinkage=5, damping=0).fit(matrix, side)
    means = model.predict(Histories(np.zeros((1, 2)), [["fans"]]), [0, 0], [0, 1]).means
    assert means == pytest.approx([(25 + 5 * 3) / 10, 25 / 9])


@pytest.mark.parametrize("measure", ["confidence", "lift"])
def test_association_scores_the_best_rule_from_the_basket(measure):
    x = joins(0)
    both, counts, people = x.T @ x, x.sum(axis=0), x.any(axis=1).sum()
    np.fill_diagonal(both, 0)
    rules = {"confidence": both / counts[:, None], "lift": both * people / np.outer(counts, counts)}
    table = np.where((both >= 2) & (rules["lift"] >= 1), rules[measure], 0)
    model = MODELS["association"](measure).fit(x)
    np.testing.assert_allclose(model.score(x), (x[:, :, None] * table).max(axis=1), rtol=1e-6)
    pair = tuple(np.argwhere(table)[0])
    expected = both[pair], rules["confidence"][pair], rules["lift"][pair]
    assert model.rule(*pair) == pytest.approx(expected)
    assert model.rule(0, 0) is None


@pytest.mark.parametrize("seed", range(3))
def test_rp3beta_is_the_walk_divided_by_popularity(seed):
    x = joins(seed)
    to_person, to_item = x / x.sum(axis=0), x / x.sum(axis=1, keepdims=True).clip(1)
    expected = (to_person**0.7).T @ to_item**0.7 / x.sum(axis=0) ** 0.4
    np.fill_diagonal(expected, 0)
    found = weights_of(MODELS["rp3beta"](alpha=0.7, beta=0.4).fit(x))
    np.testing.assert_allclose(found, expected, rtol=1e-5)


def ease(x, regularisation):
    inverse = np.linalg.inv(x.T @ x + regularisation * np.eye(x.shape[1]))
    return np.eye(len(inverse)) - inverse / inverse.diagonal()


@pytest.mark.parametrize("seed", range(3))
def test_ease_is_the_closed_form_and_blames_the_largest_weight(seed):
    x = joins(seed)
    model, expected = MODELS["ease"](5).fit(x), ease(x, 5)
    np.testing.assert_allclose(weights_of(model), expected, atol=1e-6)
    shares = x[0, :, None] * expected
    causes = np.where(shares.max(axis=0) > 0, shares.argmax(axis=0), -1)
    assert [because.item for because in model.explain(x[:1], range(25))] == causes.tolist()


def test_ease_covers_the_largest_items_and_keeps_their_strongest_weights():
    x = joins(0)
    largest = np.argsort(-x.sum(axis=0), kind="stable")[:10]
    full, expected = ease(x[:, largest], 5), np.zeros((25, 25))
    expected[np.ix_(largest, largest)] = full * (abs(full) >= np.sort(abs(full))[:, [-3]])
    found = weights_of(MODELS["ease"](5, most_items=10, neighbours=3).fit(x))
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("density", [0.01, np.geomspace(0.003, 0.5, 300), 0.5])
def test_the_inverse_is_the_same_by_sparse_steps_dense_steps_or_both(density):
    x = joins(0, 400, 300, density)
    found = inverse_gram(sparse.csr_array(x, dtype=np.float32), 3, step=64)
    np.testing.assert_allclose(found, np.linalg.inv(x.T @ x + 3 * np.eye(300)), atol=1e-5)


def test_the_inverse_is_right_for_strengths_and_more_items_than_one_strip_holds():
    x = joins(0, 300, 1300, 0.008) * np.random.default_rng(0).uniform(0.5, 2, (300, 1300))
    found = inverse_gram(sparse.csr_array(x, dtype=np.float32), 3)
    np.testing.assert_allclose(found, np.linalg.inv(x.T @ x + 3 * np.eye(1300)), atol=1e-5)


def test_pruning_keeps_the_first_of_tied_weights_and_never_a_zero():
    weights = np.array([[1, -2, 2, 2], [0, 0, -3, 0], [4, 1, -5, 2]], np.float32)
    lengths, columns, kept = (part.tolist() for part in strongest_by_row(weights, 2))
    assert (lengths, columns, kept) == ([2, 1, 2], [1, 2, 2, 0, 2], [-2, 2, -3, 4, -5])


def test_ease_survives_identical_items_with_almost_no_regularisation():
    assert np.isfinite(weights_of(MODELS["ease"](1e-9).fit(np.ones((2000, 30))))).all()


def test_a_low_rating_recommends_nothing():
    model = MODELS["rp3beta"]().fit([[5, 5], [5, 5]], Side(scale=(1, 5)))
    assert (model.score([[1, 0], [5, 0]])[:, 1] > 0).tolist() == [False, True]
