"""What every registered model promises."""

import json
import re
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MODELS, Histories, Side

PEOPLE, ITEMS, SCALE = 90, 24, (0.0, 4.0)
TOPICS = ["chess openings", "sourdough baking", "alpine hiking"]
RATINGS_ONLY = {"factors"}
CASES = [
    (name, rated) for name in MODELS for rated in (False, True) if rated or name not in RATINGS_ONLY
]
every_model = pytest.mark.parametrize(("name", "rated"), CASES)
every_predictor = pytest.mark.parametrize("name", [n for n in MODELS if MODELS[n].predicts])


@cache
def world(rated):
    """Three topics, each with its people and its items. Nobody holds the last item."""
    random = np.random.default_rng(0)
    own = np.arange(PEOPLE)[:, None] % 3 == np.arange(ITEMS) % 3
    held = random.random(own.shape) < np.where(own, 0.6, 0.15 if rated else 0.04)
    held[:, -1] = False
    ratings = np.where(own, 3, 0) + random.integers(0, 2, own.shape)
    values = ratings if rated else random.integers(1, 4, own.shape)
    matrix = sparse.csr_array((values[held].astype(np.float32), held.nonzero()), shape=own.shape)
    return matrix, Side(
        scale=SCALE if rated else None,
        documents=[(f"Club {item}", TOPICS[item % 3]) for item in range(ITEMS)],
        groups=[[f"town:{person % 3}"] for person in range(PEOPLE)],
        times=1.7e9 + random.random(matrix.nnz) * 1e7,
    )


@cache
def fitted(name, rated):
    return MODELS[name]().fit(*world(rated))


def history(*items, groups=()):
    entries = np.full(len(items), 4, np.float32), np.array(items, np.int32), [0, len(items)]
    return Histories(sparse.csr_array(entries, shape=(1, ITEMS)), [groups])


def everyone(rated):
    matrix, side = world(rated)
    return Histories(matrix, side.groups)


def save(model, folder):
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(model.config(), allow_nan=False))
    for key, array in model.arrays().items():
        assert re.fullmatch(r"[\w.-]+", key)
        np.save(folder / f"{key}.npy", array, allow_pickle=False)


@every_model
def test_a_person_who_was_not_in_the_fit_gets_a_finite_score_for_every_item(name, rated):
    scores = fitted(name, rated).score(history(0, 1, ITEMS - 1, groups=["town:unheard of"]))
    assert (scores.shape, scores.dtype) == ((1, ITEMS), np.float32)
    assert np.isfinite(scores).all()


@every_model
def test_an_empty_history_is_scored_and_never_gets_a_personal_reason(name, rated):
    model = fitted(name, rated)
    assert np.isfinite(model.score(history())).all()
    kinds = {because.kind for because in model.explain(history(), range(ITEMS))}
    assert kinds <= {"popular", "trending", "none"}


@every_model
def test_no_histories_give_no_rows(name, rated):
    nobody = sparse.csr_array((0, ITEMS), dtype=np.float32)
    assert fitted(name, rated).score(nobody).shape == (0, ITEMS)
    assert fitted(name, rated).recommend(nobody, 3).items.shape == (0, 3)


@every_model
def test_a_history_scores_the_same_alone_and_in_a_batch(name, rated):
    model, histories = fitted(name, rated), everyone(rated)
    alone = np.vstack([model.score(histories.rows(row, row + 1)) for row in range(8)])
    np.testing.assert_allclose(alone, model.score(histories)[:8], rtol=2e-3, atol=2e-4)


@every_model
def test_a_bare_matrix_in_any_format_serves_as_histories(name, rated):
    model, matrix = fitted(name, rated), world(rated)[0]
    expected = model.score(Histories(matrix))
    np.testing.assert_array_equal(model.score(matrix.tocoo().astype(np.float64)), expected)


@every_model
def test_histories_of_another_width_are_refused(name, rated):
    with pytest.raises(ValueError, match="items"):
        fitted(name, rated).score(sparse.csr_array((1, ITEMS + 1), dtype=np.float32))


@every_model
@pytest.mark.parametrize("k", [5, ITEMS + 2])
def test_recommend_lists_the_best_scores_without_what_is_held(name, rated, k):
    model, histories = fitted(name, rated), everyone(rated)
    found, scores = model.recommend(histories, k), model.score(histories)
    for row, (items, values) in enumerate(zip(found.items, found.scores, strict=True)):
        free = np.setdiff1d(range(ITEMS), histories.matrix[[row]].indices)
        best = np.sort(scores[row, free])[::-1][:k]
        listed = items[: len(best)]
        assert len(set(listed) & set(free)) == len(best)
        assert (items[len(best) :] == -1).all()
        np.testing.assert_allclose(values[: len(best)], best, rtol=2e-3, atol=2e-4)
        np.testing.assert_allclose(scores[row, listed], best, rtol=2e-3, atol=2e-4)


@every_model
def test_taking_away_the_reason_changes_the_score(name, rated):
    model, held, groups = fitted(name, rated), (0, 3, 4), ["town:0"]
    person, items = history(*held, groups=groups), np.setdiff1d(range(ITEMS), held)
    scores = model.score(person)[0]
    for item, because in zip(items, model.explain(person, items), strict=True):
        if because.item != -1 or because.kind == "item":
            assert because.item in held
            without = history(*(i for i in held if i != because.item), groups=groups)
        elif because.kind == "group":
            assert because.label in groups
            without = history(*held)
        elif because.kind in ("people", "content"):
            without = history(groups=groups)
        else:
            continue
        assert model.score(without)[0, item] != scores[item]
        if because.kind == "content":
            assert because.label.lower() in " ".join(world(rated)[1].documents[item]).lower()


@every_model
def test_an_unknown_item_has_no_reason(name, rated):
    model = fitted(name, rated)
    assert model.explain(history(0, 3), [6, -1])[1].kind == "none"
    assert model.explain(history(0, 3), []) == []


@every_model
def test_an_item_that_nobody_holds_is_not_credited_to_people(name, rated):
    (because,) = fitted(name, rated).explain(history(2, 5, groups=["town:2"]), [ITEMS - 1])
    assert because.kind in ("content", "none")


@every_predictor
def test_predictions_stay_on_the_scale_for_unknown_people_and_items(name):
    histories = sparse.vstack([history().matrix, history(0, 3).matrix], format="csr")
    found = fitted(name, True).predict(histories, [0, 0, 1, 1, 1], [-1, 6, -1, 6, ITEMS - 1])
    assert found.means.shape == found.deviations.shape == (5,)
    assert ((SCALE[0] <= found.means) & (found.means <= SCALE[1])).all()
    assert ((found.deviations > 0) & (found.deviations < SCALE[1])).all()


@every_model
@pytest.mark.parametrize(
    "dense",
    [
        np.zeros((0, 0)),
        np.zeros((0, 3)),
        np.zeros((3, 0)),
        np.zeros((3, 4)),
        [[1]],
        [[1, 0, 1]],
        [[1], [0], [1]],
        [[1, 0, 1], [1, 0, 0], [1, 1, 0]],
        np.full((7, 4), 3),
    ],
    ids=lambda dense: "x".join(map(str, np.shape(dense))),
)
def test_degenerate_matrices_give_finite_answers(name, rated, dense):
    matrix = sparse.csr_array(np.array(dense, np.float32))
    people, items = matrix.shape
    model = MODELS[name]().fit(matrix, Side(scale=SCALE) if rated else None)
    assert np.isfinite(model.score(matrix)).all()
    assert model.recommend(matrix, 2).items.shape == (people, 2)
    if people:
        assert len(model.explain(matrix[[0]], np.arange(items))) == items
    if people and rated and model.predicts:
        assert np.isfinite(model.predict(matrix, [0, 0], [-1, items - 1])).all()


@every_model
def test_fitting_again_gives_the_same_model_and_leaves_the_matrix_alone(name, rated):
    matrix, side = world(rated)
    copy = matrix.copy()
    again = MODELS[name](**fitted(name, rated).config()).fit(copy, side)
    np.testing.assert_array_equal(again.score(copy), fitted(name, rated).score(matrix))
    for part in "data", "indices", "indptr":
        np.testing.assert_array_equal(getattr(copy, part), getattr(matrix, part))


@every_model
def test_a_model_restored_from_read_only_maps_answers_the_same(name, rated, tmp_path):
    model, person = fitted(name, rated), history(0, 3, 4, groups=["town:0"])
    save(model, tmp_path)
    restored = MODELS[name].restore(
        json.loads((tmp_path / "config.json").read_text()),
        {path.stem: np.load(path, mmap_mode="r") for path in tmp_path.glob("*.npy")},
    )
    np.testing.assert_array_equal(restored.score(person), model.score(person))
    np.testing.assert_array_equal(restored.recommend(person), model.recommend(person))
    assert restored.explain(person, range(ITEMS)) == model.explain(person, range(ITEMS))
    if rated and model.predicts:
        asked = person, [0, 0], [6, -1]
        np.testing.assert_array_equal(restored.predict(*asked), model.predict(*asked))


SERVING = """
import json, pathlib, sys
import numpy as np
from recommender.algorithms import MODELS
assert "scipy" not in sys.modules
for folder in pathlib.Path(sys.argv[1]).iterdir():
    name, rated = folder.name.split()
    arrays = {path.stem: np.load(path, mmap_mode="r") for path in folder.glob("*.npy")}
    model = MODELS[name].restore(json.loads((folder / "config.json").read_text()), arrays)
    history = np.eye(1, int(sys.argv[2])) * 4
    model.score(history), model.explain(history, [3])
    if model.predicts and rated == "True":
        model.predict(history, [0], [3])
    assert not {"numba", "sklearn", "django"} & set(sys.modules), name
"""


def test_serving_loads_neither_numba_nor_scikit_learn(tmp_path):
    for name, rated in CASES:
        save(fitted(name, rated), tmp_path / f"{name} {rated}")
    command = [sys.executable, "-c", SERVING, str(tmp_path), str(ITEMS)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
