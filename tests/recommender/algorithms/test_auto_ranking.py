import json

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Because, Histories, Side, tune
from recommender.algorithms.evaluation import ndcg, random_split
from recommender.algorithms.models import network

TOPICS = ["chess", "baking", "hiking", "opera", "robots", "rowing"]
PEOPLE, ITEMS = 900, 120
NEW = ITEMS - 1  # about rowing, and nobody holds it


@pytest.fixture(scope="module")
def split():
    random = np.random.default_rng(0)
    own = np.arange(PEOPLE)[:, None] % 6 == np.arange(ITEMS) % 6
    held = random.random(own.shape) < np.where(own, 0.6, 0.01) * np.linspace(1, 0.1, ITEMS)
    held[:, NEW] = False
    side = Side(
        documents=[(TOPICS[item % 6], f"name{item}") for item in range(ITEMS)],
        groups=[["town:lake"] if person % 12 == 5 else [] for person in range(PEOPLE)],
    )
    return random_split(sparse.csr_array(held, dtype=np.float32), side)


@pytest.fixture(scope="module")
def tuning(split):
    return json.loads(json.dumps(tune(split.train, split.side)))


@pytest.fixture(scope="module", params=["averaged", "learned"])
def auto(request, split, tuning):
    """Both kinds of blend, whichever tuning chose. This network just adds the votes up."""
    count = len(tuning["weights"])
    direct = np.concatenate([np.full(count, 4.0), np.zeros(count + 5)])
    adding = network.Network(np.zeros((len(direct), 1)), np.zeros(1), np.zeros(1), direct)
    chosen = adding.to_json() if request.param == "learned" else None
    return MODELS["auto"]({**tuning, "network": chosen}).fit(split.train, split.side)


def person(*items, groups=(), **words):
    return Histories(np.isin(range(ITEMS), items)[None], [groups], [words])


def top(model, history, k=5):
    return model.recommend(history, k).items[0]


def test_tuning_reports_every_candidate_and_its_sample(split, tuning):
    assert {"als", "ease", "rp3beta", "item-knn", "content", "auto"} <= set(tuning["scores"])
    assert tuning["scores"]["auto"] > 2 * tuning["scores"]["popular"]
    assert sum(tuning["weights"].values()) == pytest.approx(1)
    assert tuning["sample"]["signals"] == split.train.nnz


def test_the_tuned_blend_is_at_least_as_accurate_as_untuned_models(split, tuning):
    people = split.people_on_both_sides()

    def accuracy(model):
        items = model.fit(split.train, split.side).recommend(split.train[people]).items
        return ndcg(items, split.test[people]).mean()

    untuned = max(accuracy(MODELS[name]()) for name in ("als", "ease", "rp3beta"))
    assert accuracy(MODELS["auto"](tuning)) > 0.98 * untuned


def test_a_small_budget_tunes_on_a_sample_and_always_the_same_way(split):
    first, second = (tune(split.train, seconds=0.2) for _ in range(2))
    assert first == second
    assert first["sample"]["signals"] < split.train.nnz / 2


def test_strengths_are_used_when_only_they_tell_taste_from_noise():
    random = np.random.default_rng(0)
    own = np.arange(300)[:, None] % 6 == np.arange(60) % 6
    matrix = (random.random(own.shape) < np.where(own, 0.6, 0.3)) * np.where(own, 50, 1)
    found = tune(matrix, seconds=5)
    assert any(found["members"][name].get("strengths") for name in found["weights"])


def test_a_join_changes_the_list_and_is_its_reason(auto):
    for history, topic in (person(0, 6), 0), (person(1, 7), 1):
        items = top(auto, history)
        assert (items % 6 == topic).all()
        for because in auto.explain(history, items):
            assert because.item in (topic, topic + 6) or because.label == TOPICS[topic]


def test_a_batch_scores_as_its_histories_do_alone(auto):
    histories = [person(0, 6), person(), person(groups=["town:lake"]), person(3, opera=-1)]
    matrices, groups, words = zip(*histories, strict=True)
    batch = Histories(np.vstack(matrices), [g[0] for g in groups], [w[0] for w in words])
    alone = np.vstack([auto.score(history) for history in histories])
    np.testing.assert_allclose(auto.score(batch), alone, atol=1e-3)


def test_an_empty_history_falls_back_to_popularity_and_says_so(auto, split):
    items = top(auto, person())
    assert items.tolist() == top(MODELS["popular"]().fit(split.train), person()).tolist()
    assert set(auto.explain(person(), items)) == {Because("popular")}


def test_a_newcomer_gets_what_is_popular_in_their_group(auto):
    newcomer = person(groups=["town:lake"])
    items = top(auto, newcomer)
    assert (items % 6 == 5).all()
    assert set(auto.explain(newcomer, items)) == {Because("group", label="town:lake")}


def test_a_newcomer_gets_the_interest_that_they_picked(auto):
    items = top(auto, person(opera=1))
    assert (items % 6 == 3).all()
    assert set(auto.explain(person(opera=1), items)) == {Because("content", label="opera")}


def test_a_word_turned_down_leaves_the_list(auto):
    assert (top(auto, person(0, 6, 1)) % 6 == 0).any()
    assert not (top(auto, person(0, 6, 1, chess=-1)) % 6 == 0).any()


def test_an_item_with_no_signals_is_found_by_its_content(auto):
    assert NEW in top(auto, person(5, 11), 20)
    assert auto.explain(person(5, 11), [NEW]) == [Because("content", label="rowing")]


def test_a_history_of_only_a_new_item_is_served_by_content(auto):
    assert (top(auto, person(NEW)) % 6 == 5).all()


def test_content_fades_as_an_item_gathers_signals(split):
    small = tune(np.zeros((1, ITEMS)))

    def gain(holders):
        lone = sparse.csr_array(np.tile(person(NEW).matrix, (holders, 1)), dtype=np.float32)
        matrix, side = sparse.vstack([split.train, lone]), Side(documents=split.side.documents)
        blends = (MODELS["auto"]({**small, "cold": cold}).fit(matrix, side) for cold in (1, 0))
        return np.subtract(*(blend.score(person(5))[0, NEW] for blend in blends))

    assert gain(3) == pytest.approx(gain(0) / 16, rel=1e-3)
    assert gain(3) > 0


def test_an_item_newer_than_the_fit_is_scored_by_its_words(auto):
    documents = [("rowing", ""), ("opera", ""), ("knitting", "")]
    scores, reasons = auto.score_documents(person(5, opera=1), documents)
    assert (scores > 0).tolist() == [True, True, False]
    assert [because.label for because in reasons] == ["rowing", "opera", ""]


def test_a_tuning_for_joins_is_not_reused_for_ratings():
    model = MODELS["auto"](tune([[1, 1]])).fit([[1, 5]], Side(scale=(1, 5)))
    assert model.config()["tuning"]["metric"] == "rmse"


def test_the_network_learns_what_no_average_can():
    features = np.random.default_rng(0).standard_normal((600, 10, 2), np.float32) + 3
    wanted = ((features[..., 0] - 3) * (features[..., 1] - 3)).argmax(axis=1)
    targets = np.eye(10, dtype=np.float32)[wanted]
    learned = network.trained(features[:500], targets[:500], np.ones((500, 10), bool))
    assert (learned(features[500:]).argmax(axis=1) == wanted[500:]).mean() > 0.7
