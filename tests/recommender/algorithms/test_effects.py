import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Side
from recommender.algorithms.models.effects import Effects
from recommender.algorithms.models.inputs import Facts

SCALE = (0, 4)
NOBODY = sparse.csr_array((1, 60), dtype=np.float32)


def graded(lone=3.0):
    """Of 60 items, 0 to 49 are rated. Even ones have teacher 0, who gives a point less.

    Item 59 has a teacher of its own, and one rating.
    """
    rng = np.random.default_rng(0)
    people = np.arange(100).repeat(10)
    items = np.concatenate([rng.choice(50, 10, replace=False) for _ in range(100)])
    values = 2.5 + items % 2 + rng.normal(0, 0.3, 100)[people] + rng.normal(0, 0.2, 1000)
    matrix = sparse.csr_array(
        (np.append(values, lone), (np.append(people, 100), np.append(items, 59))), shape=(101, 60)
    )
    labels = np.append(np.arange(59) % 2, 2)[None]
    return matrix, Side(SCALE, facts=Facts(labels, np.full(60, np.nan), 5))


def means(model, history, items):
    return model.predict(history, [0] * len(items), items).means


def test_an_unrated_item_is_predicted_from_its_teacher():
    found = means(Effects(200).fit(*graded()), NOBODY, [50, 51])
    assert found == pytest.approx([2.5, 3.5], abs=0.1)


def test_erratic_people_do_not_blur_what_steady_ones_say_of_an_item():
    rng = np.random.default_rng(0)
    truth, scatter = rng.normal(2, 0.5, 60), np.repeat([0.1, 1.0], [8, 4])[:, None]
    ratings = sparse.csr_array(rng.normal(truth, scatter).clip(0.01, 4))
    side = Side(SCALE, facts=Facts(np.zeros((1, 60), int), np.full(60, np.nan)))
    found = means(Effects(100).fit(ratings, side), NOBODY, range(60))
    # A plain mean errs by √(8 · 0.01 + 4) / 12 = 0.17, and the steady eight's by 0.04.
    assert np.std(found - truth) < 0.08


def test_an_unrated_item_starts_from_its_prior():
    matrix, side = graded()
    side.facts.priors[[50, 52]] = 2.0, 3.0
    low, high = means(Effects(200).fit(matrix, side), NOBODY, [50, 52])
    assert high - low == pytest.approx(1, abs=0.1)


def test_a_strong_history_raises_the_prediction_and_narrows_it():
    model = Effects(50).fit(*graded())
    strong = sparse.csr_array(([3.0] * 8, ([0] * 8, range(0, 16, 2))), shape=(1, 60))
    after, before = (model.predict(history, [0], [50]) for history in (strong, NOBODY))
    assert after.means[0] == pytest.approx(3.0, abs=0.1)
    assert after.deviations[0] == pytest.approx(0.2, abs=0.06) != before.deviations[0]


@pytest.mark.parametrize("make", [lambda: Effects(50), MODELS["popular"], MODELS["item-knn"]])
@pytest.mark.parametrize("lone", [0.0, 4.0])
def test_a_lone_rating_cannot_be_read_off_its_item(make, lone):
    alone, unseen = means(make().fit(*graded(lone=lone)), NOBODY, [59, -1])
    assert alone == unseen
