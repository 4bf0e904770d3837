"""Splits, metrics, intervals, and the comparison that puts them together."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import ndcg_score

from recommender.algorithms import MODELS, Side
from recommender.algorithms.evaluation import (
    evaluate,
    mae,
    ndcg,
    random_split,
    ranking_metrics,
    rmse,
    time_split,
    trial,
)
from recommender.algorithms.evaluation.intervals import ratios


def world(people=300, items=60):
    """Three topics, with some quiet people and rare items. Each value is its entry's own time."""
    random = np.random.default_rng(0)
    own = np.arange(people)[:, None] % 3 == np.arange(items) % 3
    chance = np.where(own, 0.5, 0.02) * np.where(np.arange(items) < 45, 1, 0.06)
    chance[:60] /= 4
    matrix = sparse.csr_array((random.random(own.shape) < chance).astype(np.float32))
    matrix.data[:] = 1 + random.permutation(matrix.nnz)
    return matrix, Side(times=matrix.data.astype(float))


def rated():
    matrix, _ = world()
    matrix.data %= 5
    return matrix, Side(scale=(0, 4))


def values(measurements):
    return {each.metric: each.value for each in measurements}


@pytest.mark.parametrize("split", [random_split, time_split])
def test_a_split_holds_out_a_fifth_and_keeps_each_time_with_its_entry(split):
    matrix, side = world()
    train, test, train_side = split(matrix, side)
    assert np.array_equal((train + test).toarray(), matrix.toarray())
    assert (test.nnz, train.nnz + test.nnz) == (round(matrix.nnz / 5), matrix.nnz)
    assert np.array_equal(train_side.times, train.data)


def test_a_random_split_follows_its_seed():
    first, again, other = (random_split(world()[0], seed=seed).test.data for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_a_rating_of_zero_survives_a_split():
    matrix, side = rated()
    train, test, _ = random_split(matrix, side)
    assert train.nnz + test.nnz == matrix.nnz > matrix.count_nonzero()


def test_a_time_split_keeps_one_moment_together_and_trains_on_the_undated():
    times = np.array([5, np.nan, 1, 9, 9, 9, 2, 3, 4, 6])
    test = time_split(np.ones((1, 10)), Side(times=times)).test
    assert test.indices.tolist() == [3, 4, 5]


@pytest.mark.parametrize("time", [None, np.nan, 7.0])
def test_a_time_split_needs_times_that_differ(time):
    matrix, _ = world()
    side = Side(times=time and np.full(matrix.nnz, time))
    with pytest.raises(ValueError, match="two different times"):
        evaluate(matrix, side, ["popular"], split="time")


def test_ranking_metrics_match_a_worked_example():
    held_out = sparse.csr_array([[0, 1, 0, 1, 1], [0, 0, 0, 0, 0], [0, 0, 1, 0, 0]])
    found = ranking_metrics(np.array([[1, 0, 3, 2], [-1, -1, -1, -1], [0, 2, -1, -1]]), held_out)
    assert found["precision"] == pytest.approx([2 / 4, 0, 1 / 4])
    assert found["recall"] == pytest.approx([2 / 3, 0, 1])
    assert found["map"] == pytest.approx([(1 + 2 / 3) / 3, 0, 1 / 2])
    assert found["ndcg"] == pytest.approx([0.70392, 0, 0.63093], abs=1e-5)


def test_ndcg_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    scores, relevant = random.random((50, 30)), random.random((50, 30)) < 0.3
    found = ndcg((-scores).argsort()[:, :10], sparse.csr_array(relevant))
    assert found.mean() == pytest.approx(ndcg_score(relevant, scores, k=10))


def test_rating_errors_match_a_worked_example():
    assert (rmse([1, 5], [2, 2]), mae([1, 5], [2, 2])) == pytest.approx((5**0.5, 2))


def test_the_interval_of_a_mean_is_the_textbook_one():
    sample = np.random.default_rng(0).normal(3, 2, 400)
    margin = 1.96 * sample.std() / 20
    expected = sample.mean() + np.array([0, -margin, margin])
    assert ratios({"mean": (sample, np.ones(400))})["mean"] == pytest.approx(expected, abs=0.03)


def test_a_personal_model_beats_popularity_beyond_doubt_where_tastes_differ():
    matrix = world()[0].sign()
    found = evaluate(matrix, None, ["popular", "rp3beta"], k=5)
    popular, personal = (each for each in found if each.metric == "ndcg@5")
    assert personal.low > popular.high
    assert all(each.low <= each.value <= each.high for each in found)
    assert found == evaluate(matrix, None, ["popular", "rp3beta"], k=5)


def test_list_figures_follow_their_definitions():
    matrix, side = world()
    train, test, _ = time_split(matrix, side)
    found = values(evaluate(matrix, side, ["popular"], "time", k=40))
    lists = MODELS["popular"]().fit(train).recommend(train, 40).items
    train, test = train.toarray() > 0, test.toarray() > 0
    sizes, signals = train.sum(axis=0), train.sum(axis=1)
    both = (signals > 0) & test.any(axis=1)

    def recall(wanted):
        pairs = zip(wanted, lists, strict=True)
        return np.mean([row[items].sum() / row.sum() for row, items in pairs if row.any()])

    expected = {
        "recall@40": recall(test & both[:, None]),
        "cold_people_recall@40": recall(test & (signals <= 2)[:, None]),
        "cold_items_recall@40": recall(test & both[:, None] & (sizes <= 5)),
        "coverage": len(np.unique(lists[both])) / 60,
        "novelty": np.log2(((signals > 0).sum() + 1) / (sizes[lists[both]] + 1)).mean(),
        "popularity_bias": sizes[lists[both]].mean() / (train[both] @ sizes / signals[both]).mean(),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_rating_errors_cover_every_held_out_rating():
    matrix, side = rated()
    train, test, _ = random_split(matrix, side)
    predicted = MODELS["popular"]().fit(train, side).predict(train, *test.tocoo().coords).means
    found = values(evaluate(matrix, side, ["popular"]))
    assert found["rmse"] == pytest.approx(rmse(predicted, test.data))
    assert found["mae"] == pytest.approx(mae(predicted, test.data))
    assert {"cold_people_rmse", "cold_items_mae"} <= set(found)


def test_a_method_that_cannot_predict_ratings_is_judged_on_its_lists_alone():
    found = values(evaluate(*rated(), ["rp3beta"]))
    assert "rmse" not in found
    assert found["ndcg@10"] > 0


def test_a_model_is_fitted_on_nothing_from_the_held_out_period(monkeypatch):
    seen, fit = [], MODELS["popular"].fit

    def watched(model, matrix, side):
        seen.append((matrix.data.max(), side.times.max()))
        return fit(model, matrix, side)

    monkeypatch.setattr(MODELS["popular"], "fit", watched)
    matrix, side = world()
    evaluate(matrix, side, ["popular"], "time")
    assert seen == [(round(matrix.nnz * 0.8),) * 2]


def test_sampled_people_keep_their_own_groups(monkeypatch):
    monkeypatch.setattr(trial, "MOST_PEOPLE", 20)
    split = random_split(world()[0], Side(groups=[[str(person)] for person in range(300)]))
    sample = trial.Trial.of(split, seed=0)
    people = [int(labels[0]) for labels in sample.histories.groups]
    assert len(people) == 20
    assert np.array_equal(sample.held_out.toarray(), split.test[people].toarray())


def test_progress_counts_the_methods_and_a_repeated_one_runs_once():
    calls = []
    evaluate(
        *world(), ["popular", "trending", "popular"], progress=lambda *call: calls.append(call)
    )
    assert [call[1:] for call in calls] == [(0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize("matrix", [np.empty((0, 0)), np.ones((1, 50)), np.ones((50, 1))])
def test_too_little_data_is_refused(matrix):
    with pytest.raises(ValueError, match="too little data"):
        evaluate(matrix, None, ["popular"])


def test_an_unknown_method_or_split_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"no method 'magic'.*popular"):
        evaluate(*world(), ["magic"])
    with pytest.raises(ValueError, match=r"no split 'odd'.*time"):
        evaluate(*world(), ["popular"], "odd")
