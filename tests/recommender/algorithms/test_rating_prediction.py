"""factors, and the blend that auto tunes for ratings."""

import json
from functools import cache

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Because, Side, tune
from recommender.algorithms.evaluation import random_split, rmse
from recommender.algorithms.kernels.sampling import Entries, Prior, scratch_for, sweep
from recommender.algorithms.models.base import Predicted
from recommender.algorithms.models.calibration import REACH, Calibration, coverage
from recommender.algorithms.models.inputs import entry_rows, with_values

PEOPLE, ITEMS, NOISE = 240, 40, 0.5
WIDE = Side(scale=(-10, 10))
CAMPS, GENRES = np.arange(PEOPLE)[:, None] % 2 * 2 - 1, np.arange(ITEMS) % 2 * 2 - 1


@cache
def world(kind):
    """Offsets and noise; plus two camps, who differ in taste, or in what they choose to rate."""
    random = np.random.default_rng(0)
    ratings = random.normal(0, 0.5, (PEOPLE, 1)) + random.normal(0, 0.3, ITEMS)
    ratings += random.normal(0, NOISE, ratings.shape) + (kind != "offsets") * CAMPS * GENRES
    chances = np.where(CAMPS * np.sign(np.arange(ITEMS) - 19.5) > 0, 0.6, 0.05)
    held = random.random(ratings.shape) < (chances if kind == "choices" else 0.35)
    matrix = sparse.csr_array((ratings[held].astype(np.float32), held.nonzero()), held.shape)
    return random_split(matrix, WIDE)


@cache
def factors(kind, **config):
    return MODELS["factors"](**config).fit(world(kind).train, WIDE)


def predictions(model, train, test):
    return model.predict(train, entry_rows(test), test.indices)


def error(model, kind):
    train, test, _ = world(kind)
    return rmse(predictions(model, train, test).means, test.data)


def history(ratings):
    entries = np.array([*ratings.values()], np.float32), [*ratings], [0, len(ratings)]
    return sparse.csr_array(entries, shape=(1, ITEMS))


@pytest.mark.parametrize("seed", range(3))
def test_a_sweep_draws_each_coefficient_from_its_conditional(seed):
    random = np.random.default_rng(seed)
    starts, others, places = [0, 0, 1, 40], random.integers(0, 9, 40), random.permutation(40)
    entries = Entries(*(np.array(part, np.uint32) for part in (starts, others, places)))
    features, means, normals, coefficients, residuals = (
        random.standard_normal(shape, np.float32) for shape in [(9, 5), (3, 2), (3, 5), (3, 5), 40]
    )
    precisions, expected, left = random.uniform(1, 3, 5), coefficients.copy(), residuals.copy()
    for row, column in np.ndindex(3, 5):
        span = slice(*starts[row : row + 2])
        x, at = features[others[span], column], places[span]
        left[at] += x * expected[row, column]
        certainty = precisions[column] + 2 * x @ x
        pull = 2 * x @ left[at] + (precisions[column] * means[row, column] if column < 2 else 0)
        expected[row, column] = pull / certainty + normals[row, column] / certainty**0.5
        left[at] -= x * expected[row, column]

    scratch = scratch_for(entries, 5)
    sweep(
        entries, features, Prior(means, precisions), 2.0, normals, scratch, coefficients, residuals
    )

    np.testing.assert_allclose(coefficients, expected, atol=1e-4)
    np.testing.assert_allclose(residuals, left, atol=1e-4)


def test_factors_find_tastes_that_offsets_miss():
    assert error(factors("tastes", patterns=0), "tastes") < 1.2 * NOISE
    assert error(factors("tastes", rank=0, patterns=0), "tastes") > 2 * NOISE


def test_who_rated_what_reveals_tastes_even_without_factors():
    plain = error(factors("choices", rank=0, patterns=0), "choices")
    assert error(factors("choices", rank=0), "choices") < 0.9 * plain


def test_a_strangers_latest_ratings_move_their_predictions_and_are_the_reason():
    model, fan = factors("tastes"), history({0: 1.5, 1: -1.5})
    same_genre, other_genre = model.predict(fan, [0, 0], [2, 3]).means
    assert same_genre - other_genre > 1
    assert model.explain(fan, [2])[0] in (Because("item", 0), Because("item", 1))


def test_people_left_out_of_the_fit_are_predicted_nearly_as_well():
    train, test, _ = world("tastes")
    without = MODELS["factors"]().fit(train[60:], WIDE)
    strangers, members = (
        rmse(predictions(model, train[:60], test[:60]).means, test[:60].data)
        for model in (without, factors("tastes"))
    )
    assert strangers < 1.05 * members


def test_a_prediction_is_surer_with_a_history_and_less_sure_for_an_unknown_item():
    model, known = factors("tastes"), world("tastes").train[[0]]
    (blind,) = model.predict(history({}), [0], [5]).deviations
    informed, unknown_item = model.predict(known, [0, 0], [5, -1]).deviations
    assert informed < min(blind, unknown_item)


def test_the_units_of_the_scale_do_not_matter():
    train, test, _ = world("offsets")
    scaled = with_values(train, train.data * 50 + 700)
    model = MODELS["factors"](rank=0, patterns=0).fit(scaled, Side(scale=(200, 1200)))
    expected = predictions(factors("offsets", rank=0, patterns=0), train, test)
    found = predictions(model, scaled, test)
    np.testing.assert_allclose((found.means - 700) / 50, expected.means, atol=1e-3)
    np.testing.assert_allclose(found.deviations / 50, expected.deviations, atol=1e-3)


def test_factors_refuses_implicit_signals():
    with pytest.raises(ValueError, match="ratings"):
        MODELS["factors"]().fit(np.eye(3))


@pytest.mark.parametrize(("kind", "has_factors"), [("offsets", False), ("tastes", True)])
def test_validation_chooses_rank_zero_only_where_offsets_are_all_there_is(kind, has_factors):
    tuning = json.loads(json.dumps(tune(world(kind).train, WIDE), allow_nan=False))
    assert (tuning["members"]["factors"]["rank"] > 0) == has_factors
    assert tuning["scores"]["auto"] <= 1.001 * min(tuning["scores"].values())
    assert error(MODELS["auto"](tuning).fit(world(kind).train, WIDE), kind) < 1.2 * NOISE


@pytest.mark.parametrize(("low", "high", "steps"), [(0, 1, 1), (-1, 1, 1), (1, 10, 9), (0, 1, 1e4)])
def test_the_range_holds_four_times_in_five_on_any_scale(low, high, steps):
    train, test = (
        with_values(
            part, low + np.rint((part.data / 5 + 0.5).clip(0, 1) * steps) / steps * (high - low)
        )
        for part in world("tastes")[:2]
    )
    model = MODELS["auto"]().fit(train, Side(scale=(low, high)))
    means, deviations = predictions(model, train, test)
    assert rmse(means, test.data) < 0.75 * test.data.std()
    # A predicted thumb p errs by p or by 1 - p, so no range need hold exactly four times in five.
    most = 0.92 if steps == 1 else 0.86
    assert 0.75 < np.mean(abs(means - test.data) <= REACH * deviations) < most
    assert 0.75 < model.tuning["coverage"] < most


def test_calibration_widens_ranges_where_errors_are_larger():
    random = np.random.default_rng(0)
    means = random.uniform(1, 5, 20_000)
    predicted, actual = Predicted(means, np.ones(20_000)), random.normal(means, means / 4)
    probes = Predicted(np.array([2.0, 4.0]), np.ones(2))
    found = Calibration.learn(predicted, actual).applied(probes)
    assert found.deviations == pytest.approx([0.5, 1], rel=0.07)
    assert coverage(predicted, actual) == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize("dense", [np.full((30, 9), 4), np.full((1, 90), 4), np.full((90, 1), 4)])
def test_unanimous_ratings_are_predicted_with_a_narrow_range(dense):
    means, deviations = MODELS["auto"]().fit(dense, Side(scale=(1, 5))).predict(dense, [0], [0])
    assert means == pytest.approx([4], abs=0.05)
    assert 0 < deviations[0] < 0.2


def test_a_small_budget_tunes_on_a_sample_of_whole_histories():
    train = world("tastes").train
    sample = tune(train, WIDE, seconds=0.04)["sample"]
    assert 0 < sample["validated"] < sample["signals"] < train.nnz / 2
    assert sample["signals"] / sample["people"] == pytest.approx(train.nnz / PEOPLE, rel=0.15)
