import numpy as np
import pytest

from recommender.algorithms import similar_queries, simrank

PC, CAMERA, DIGITAL_CAMERA, TV, FLOWER = range(5)
# The paper's graph. Its items are hp, bestbuy, teleflora and orchids.
SHOPS = np.array([[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 0, 0], [0, 1, 0, 0], [0, 0, 1, 1]])


def by_definition(clicks, rounds):
    def steps(w):
        spread = np.exp([-np.var(column[column > 0]) if column.any() else 0 for column in w.T])
        return spread * w / np.maximum(w.sum(axis=1, keepdims=True), 1e-300)

    out, back = steps(clicks / clicks.max()), steps(clicks.T / clicks.max())
    queries, items = np.eye(len(out)), np.eye(len(back))
    for _ in range(rounds):
        queries, items = 0.8 * out @ items @ out.T, 0.8 * back @ queries @ back.T
        np.fill_diagonal(queries, 1)
        np.fill_diagonal(items, 1)
    queries *= np.maximum(1 - 0.5 ** (np.sign(clicks) @ np.sign(clicks).T), 0.25)
    np.fill_diagonal(queries, 1)
    return queries


def random_clicks(shape, density=0.06):
    chance = np.random.default_rng(0)
    return chance.integers(1, 30, shape) * (chance.random(shape) < density)


def test_plain_simrank_converges_to_the_papers_values():
    scores = simrank(SHOPS)
    assert scores[CAMERA, [PC, DIGITAL_CAMERA]] == pytest.approx([0.6186, 0.6186], abs=5e-5)
    assert scores[PC, TV] == pytest.approx(0.4373, abs=5e-5)
    assert not scores[FLOWER, :FLOWER].any()


@pytest.mark.parametrize(("items", "plain", "evident"), [(2, 0.6655744, 0.4991808), (1, 0.8, 0.4)])
def test_evidence_favours_queries_that_share_more(items, plain, evident):
    clicks = np.ones((2, items))
    assert simrank(clicks, rounds=7)[0, 1] == pytest.approx(plain, abs=2e-7)
    assert simrank(clicks, rounds=7, evidence=True)[0, 1] == pytest.approx(evident, abs=2e-7)


def test_queries_with_no_common_item_keep_a_quarter():
    assert simrank(SHOPS, evidence=True)[PC, TV] == pytest.approx(0.4373 / 4, abs=5e-5)


@pytest.mark.parametrize("shape", [(30, 50), (50, 30), (400, 600)])
@pytest.mark.parametrize("rounds", [1, 4, 7])
def test_weighted_scores_follow_the_definition(shape, rounds):
    clicks = random_clicks(shape, 1.5 / max(shape))
    expected = by_definition(clicks, rounds)
    found = simrank(clicks, weighted=True, evidence=True, rounds=rounds, tolerance=0)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    np.fill_diagonal(expected, 0)
    best = similar_queries(clicks, 3, rounds=rounds)
    np.testing.assert_allclose(best.scores.clip(0), -np.sort(-expected)[:, :3], atol=1e-6)


def test_pruning_only_loses_score_and_little_of_it():
    clicks = random_clicks((60, 80))
    exact, best = by_definition(clicks, 7), similar_queries(clicks, 3)
    for keep, loss in (80, 0.002), (8, 0.05):
        pruned = similar_queries(clicks, 3, exact_up_to=0, keep=keep)
        rows, ranks = np.nonzero(pruned.items >= 0)
        others = pruned.items[rows, ranks]
        assert (pruned.scores[rows, ranks] <= exact[rows, others] + 1e-6).all()
        np.testing.assert_allclose(pruned.scores.clip(0), best.scores.clip(0), atol=loss)
        common = np.sign(clicks) @ np.sign(clicks).T
        assert (pruned.overlaps[rows, ranks] == common[rows, others]).all()


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (3, 2)])
def test_a_graph_without_clicks_relates_nothing(shape):
    assert (similar_queries(np.zeros(shape)).items == -1).all()
    assert (simrank(np.zeros(shape)) == np.eye(shape[0])).all()


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_impossible_clicks_are_refused(bad):
    with pytest.raises(ValueError, match="finite and not negative"):
        similar_queries([[1, bad]])
