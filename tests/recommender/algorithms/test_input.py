"""What counts as a membership, and what is refused."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import MEASURES, Memberships, TextIndex, related_items

pytestmark = pytest.mark.filterwarnings("error")

SITE = np.array([[1, 1, 0, 0], [1, 1, 1, 0], [0, 0, 0, 0], [0, 1, 1, 0], [1, 0, 0, 0]])


def assert_same_as_site(matrix):
    np.testing.assert_equal(
        related_items(matrix, MEASURES, k=3), related_items(sparse.csr_array(SITE), MEASURES, k=3)
    )


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
def test_every_sparse_format_gives_the_same_result(layout, kind):
    assert_same_as_site(getattr(sparse, f"{layout}_{kind}")(SITE))


@pytest.mark.parametrize("value", [True, np.int8(-3), np.uint64(7), np.float32(0.25), 1e-300, 1j])
def test_any_non_zero_is_a_membership(value):
    assert_same_as_site(sparse.csr_array((SITE > 0) * value))
    assert_same_as_site((SITE > 0) * value)


@pytest.mark.parametrize("index_type", [np.int32, np.int64])
def test_stored_zeros_repeats_and_disorder_are_tidied_on_a_copy(index_type):
    data = np.array([1, 1, 0, 128, 1, 1, 128, 0, 1, 1, 1], np.uint8)
    indices = np.array([1, 0, 3, 2, 0, 1, 2, 1, 2, 1, 0], index_type)
    parts = data, indices, np.array([0, 3, 7, 8, 10, 11], index_type)
    matrix = sparse.csr_array(parts, shape=SITE.shape, copy=True)
    assert_same_as_site(matrix)
    np.testing.assert_equal((matrix.data, matrix.indices, matrix.indptr), parts)


@pytest.mark.parametrize("layout", ["coo", "csr", "csc"])
def test_a_repeated_entry_is_one_membership(layout):
    people, items = SITE.nonzero()
    entries = np.ones(len(people) + 1), (np.append(people, 4), np.append(items, 0))
    matrix = {
        "coo": sparse.coo_array(entries, shape=SITE.shape),
        "csr": sparse.csr_array((entries[0], entries[1][1], [0, 2, 5, 5, 7, 9]), SITE.shape),
        "csc": sparse.csc_array(
            (entries[0], [0, 1, 4, 0, 1, 3, 1, 3, 1], [0, 3, 6, 9, 9]), SITE.shape
        ),
    }
    assert_same_as_site(matrix[layout])


def test_the_callers_arrays_stay_writable():
    matrix = sparse.csr_array(SITE)
    related_items(matrix)
    assert matrix.indptr.flags.writeable
    assert matrix.indices.flags.writeable


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (1, 1), (3, 1)])
@pytest.mark.parametrize("value", [0, 1])
def test_a_site_with_no_two_items_to_compare_has_only_padding(shape, value):
    matrix = sparse.csr_array(np.full(shape, value))
    padding = tuple(np.full((shape[1], 2), value) for value in (-1, -np.inf, 0))
    np.testing.assert_equal(related_items(matrix, MEASURES, k=2), dict.fromkeys(MEASURES, padding))
    stored = Memberships.from_arrays(Memberships.from_matrix(matrix).arrays())
    assert [item for part in stored.ranges(4) for item in part] == list(range(shape[1]))
    assert stored.similar_people([], min_overlap=1).items.size == 0
    for measure in MEASURES:
        assert stored.rank([], measure=measure, min_overlap=1).items.size == 0


@pytest.mark.parametrize("people", [1, 5])
def test_scores_are_finite_when_everyone_holds_everything(people):
    for found in related_items(np.ones((people, 3)), MEASURES, k=2).values():
        assert found.items.tolist() == [[1, 2], [0, 2], [0, 1]]
        assert np.isfinite(found.scores).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"measures": ["cosine"]}, "Unknown measure 'cosine'.*l1, l2"),
        ({"measures": []}, "at least one measure"),
        ({"k": 0}, "k must be"),
        ({"k": 2.5}, "k must be"),
        ({"min_overlap": -1}, "min_overlap must be"),
        ({"threads": 0}, "threads must be"),
        ({"matrix": np.ones(3)}, "a row per person"),
        ({"matrix": None}, "a row per person"),
        ({"matrix": sparse.coo_array(np.ones(3))}, "shape of"),
        ({"weights": SITE.T}, "weights has shape"),
        ({"weights": -SITE}, "not negative"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        related_items(**{"matrix": SITE} | arguments)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda site: site.from_pairs([0, 2], [0, 0], (2, 1)), "people must be indices"),
        (lambda site: site.from_pairs([0], [-1], (2, 1)), "items must be indices"),
        (lambda site: site.from_pairs([0.5], [0], (2, 1)), "integers"),
        (lambda site: site.from_pairs([0, 1], [0], (2, 1)), "2 people for 1 items"),
        (lambda site: site.from_pairs([0], [0], (2, 1), [1, 2]), "an activity for each"),
        (lambda site: site.members(4), "item must be under 4"),
        (lambda site: site.members(-1), "item must be"),
        (lambda site: site.ranges(0), "count must be"),
        (lambda site: site.neighbours(["l2"], 1, 1, range(2, 5)), "items must be a run"),
        (lambda site: site.rank([5], measure="l2", min_overlap=1), "members must be"),
        (lambda site: site.related_to(0, measure="best", min_overlap=1), "Unknown measure"),
        (lambda site: site.related_to(0, measure=float("nan"), min_overlap=1), "from 0 to 1"),
    ],
)
def test_a_bad_index_is_refused_before_it_reaches_a_kernel(call, message):
    with pytest.raises(ValueError, match=message):
        call(Memberships.from_matrix(SITE))


SERVE = """
import sys
import numpy as np
from recommender.algorithms import MEASURES, Memberships, TextIndex

arrays = np.load(sys.argv[1])
memberships, text = Memberships.from_arrays(arrays), TextIndex.from_arrays(arrays)
for measure in MEASURES:
    assert memberships.related_to(0, measure=measure, min_overlap=1).items.size
assert memberships.similar_people([0], min_overlap=1).items.size
assert text.similar("Chess", "")[0].size
print(sorted({"django", "numba", "scipy", "sklearn"} & set(sys.modules)))
"""


def test_serving_from_saved_arrays_loads_only_numpy(tmp_path):
    memberships, text = Memberships.from_matrix(SITE.repeat(500, 0)), TextIndex.fit([("Chess", "")])
    np.savez(tmp_path / "build.npz", **memberships.arrays(), **text.arrays())
    command = [sys.executable, "-c", SERVE, tmp_path / "build.npz"]
    assert subprocess.check_output(command, text=True).strip() == "[]"
