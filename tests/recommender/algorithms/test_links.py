import numpy as np
import pytest
from scipy import sparse, stats

from recommender.algorithms import MODELS, Because, Side, links, tune
from recommender.algorithms.evaluation import answers
from recommender.algorithms.link_tuning import tune_links

SVD = MODELS["svd"]
TERMINATOR, BLADE_RUNNER, STAR_WARS, MATRIX, JAWS, ALIEN, DUNE, ET = range(8)
FILMS = [
    (TERMINATOR, ALIEN),
    (BLADE_RUNNER, ALIEN),
    (BLADE_RUNNER, DUNE),
    (STAR_WARS, DUNE),
    (MATRIX, DUNE),
    (MATRIX, ET),
    (JAWS, ET),
]


def topical(items, topics, each=6):
    """Each item links to some of its own topic, and to one that is anywhere."""
    random, sources = np.random.default_rng(0), np.arange(items).repeat(each)
    targets = random.integers(items // topics, size=len(sources)) * topics + sources % topics
    targets[::each] = random.integers(items, size=items)
    return links.link_matrix(sources, targets, items)


@pytest.mark.parametrize(("rank", "power", "cosine"), [(2, 1, 0.5), (3, 1, 0), (2, 0, 0.378)])
def test_terminator_is_like_star_wars_though_they_share_no_link(rank, power, cosine):
    side = Side(links=links.link_matrix(*np.array(FILMS).T, 8))
    model = SVD(rank, power, "out", idf=0, own=0, balanced=False).fit(np.zeros((0, 8)), side)
    assert model.similarity([TERMINATOR, STAR_WARS])[0, 1] == pytest.approx(cosine, abs=5e-5)


def test_the_settings_for_too_few_links_to_tune_on_also_find_that_relation():
    matrix = links.link_matrix(*np.array(FILMS).T, 8)
    vectors = SVD(**tune_links(matrix)["settings"]).vectors_of(matrix)
    cosines = vectors @ vectors[TERMINATOR]
    assert cosines[BLADE_RUNNER] > cosines[STAR_WARS] > 0.3 > cosines[JAWS]


def test_items_that_stand_alike_score_alike_wherever_the_rank_cuts():
    star = links.link_matrix(np.zeros(3, int), np.arange(1, 4), 4)
    vectors = SVD(2).vectors_of(star)
    assert np.ptp(vectors[1:] @ vectors[0]) < 1e-5
    pairs = links.link_matrix(np.arange(0, 20, 2), np.arange(1, 20, 2), 20)
    vectors = SVD(2).vectors_of(pairs)
    assert vectors @ vectors.T == pytest.approx(np.kron(np.eye(10), np.ones((2, 2))), abs=1e-5)


def test_a_large_matrix_gets_the_singular_values_of_the_exact_method():
    matrix = topical(links.EXACT_UP_TO + 40, 4, each=20)
    exact = np.linalg.svd(matrix.toarray(), compute_uv=False)
    assert links.decomposed(matrix, 4).values == pytest.approx(exact[:4], rel=0.01)


def test_a_large_matrix_may_have_less_rank_than_is_asked_for():
    count = links.EXACT_UP_TO + 40
    star = links.link_matrix(np.arange(count), np.zeros(count, int), count)
    vectors = SVD(32, 1, "out", idf=0, own=0).vectors_of(star)
    assert vectors[1:] @ vectors[1] == pytest.approx(1, abs=1e-4)


def test_hidden_links_choose_settings_that_find_the_topics():
    matrix = topical(240, 8, each=10)
    tuning = tune_links(matrix)
    vectors = SVD(**tuning["settings"]).vectors_of(matrix)
    nearest = np.argsort(-vectors @ vectors.T)[:, 1:11]
    assert np.mean(nearest % 8 == np.arange(240)[:, None] % 8) > 0.95
    assert 4 <= tuning["settings"]["rank"] <= 32
    assert len(tune_links(matrix, seconds=1e-6)["trials"]) == 1 < len(tuning["trials"])


def test_auto_takes_up_links_where_people_are_too_few_to_show_the_topics():
    random, people = np.random.default_rng(0), np.arange(200).repeat(4)
    items = random.integers(10, size=len(people)) * 100 + people % 100
    matrix = sparse.csr_array((np.ones(len(people)), (people, items)), shape=(200, 1000))
    side = Side(links=topical(1000, 100, each=10))
    tuning = tune(matrix, side, seconds=5)
    assert max(tuning["weights"], key=tuning["weights"].get) == "svd"
    model, history = MODELS["auto"](tuning).fit(matrix, side), np.eye(1000)[[7]]
    best = model.recommend(history, 3).items[0]
    assert (best % 100).tolist() == [7, 7, 7]
    assert model.explain(history, best[:1]) == [Because("item", 7)]


def test_average_precision_counts_an_answer_that_is_never_found():
    ranked, key = [1, 9, 2, 8], {1, 2, 3, 4}
    assert answers.average_precision(ranked, key) == pytest.approx((1 + 2 / 3) / 4)
    assert answers.precision_curve(ranked, key) == pytest.approx([1] * 3 + [2 / 3] * 3 + [0] * 5)
    assert answers.average_precision([], key) == 0


@pytest.mark.parametrize(("r2", "p"), [(0.119, 0.845), (0.64, 0.087)])
def test_ten_seeds_and_three_predictors_give_the_published_p_values(r2, p):
    random = np.random.default_rng(0)
    basis = np.linalg.qr(np.c_[np.ones(10), random.normal(size=(10, 4))])[0]
    fit = answers.regression(basis[:, 1:4], r2**0.5 * basis[:, 1] + (1 - r2) ** 0.5 * basis[:, 4])
    assert (fit.r2, fit.p) == pytest.approx((r2, p), abs=1e-3)
    assert fit.permutation_p == pytest.approx(p, abs=0.04)
    assert fit.bootstrap_mean > r2


def test_a_predictor_that_never_varies_costs_no_degree_of_freedom():
    x, y = np.arange(6.0), np.array([0.1, 0.3, 0.2, 0.6, 0.4, 0.9])
    fit, line = answers.regression(np.c_[x, np.full(6, 0.1), 2 * x], y), stats.linregress(x, y)
    assert (fit.r2, fit.p) == pytest.approx((line.rvalue**2, line.pvalue))
    assert answers.regression(np.c_[x, x, x], np.zeros(6)) is None
    assert answers.regression(np.c_[x, x, x][:4], y[:4]) is None
