"""The kernel and the single row, against a plain reference."""

from decimal import Decimal, localcontext
from functools import cache

import numpy as np
import pytest
from scipy import sparse

from benchmarks import generate
from recommender.algorithms import STORED_MEASURES, Memberships, related_items

pytestmark = pytest.mark.filterwarnings("error")


@cache
def formulas(o, b, r, n):
    """In 50-digit decimals, cut to 30, so that what ties on paper ties here."""
    with localcontext(prec=50):
        o, b, r, n = map(Decimal, (o, b, r, n))
        z, bit = n - b - r + o, Decimal(2).ln()
        both = o / n * (o * n / (b * r)).ln() / bit
        neither = z / n * (z * n / ((n - b) * (n - r))).ln() / bit if z else 0
        scores = {
            "l1": o / (b * r),
            "l2": o / (b * r).sqrt(),
            "mi1": both,
            "mi2": both + neither,
            "idf": o / b * (n / r).ln() / bit,
            "logodds": (o / max(b - o, Decimal("0.5"))).ln() / bit,
        }
        return {name: round(score, 30) for name, score in scores.items()}


def reference(dense, measure, min_overlap):
    """Each item's candidates as (item, score, overlap), best first."""
    shared = (dense.T.astype(float) @ dense).astype(int).tolist()
    sizes, n = dense.sum(axis=0).tolist(), int(dense.any(axis=1).sum())
    for base, row in enumerate(shared):
        found = [
            (item, formulas(o, sizes[base], sizes[item], n)[measure], o)
            for item, o in enumerate(row)
            if item != base and o >= min_overlap
        ]
        yield sorted(found, key=lambda c: (-c[1], -c[2], sizes[c[0]], c[0]))


def assert_matches_reference(dense, k, min_overlap=1):
    matrix = sparse.csr_array(dense)
    found = related_items(matrix, STORED_MEASURES, k, min_overlap)
    memberships = Memberships.from_matrix(matrix)
    for measure in STORED_MEASURES:
        assert found[measure].items.shape == (dense.shape[1], k)
        for base, expected in enumerate(reference(dense, measure, min_overlap)):
            row = memberships.related_to(base, measure=measure, min_overlap=min_overlap)
            assert row.items.tolist() == [item for item, _, _ in expected]
            assert row.overlaps.tolist() == [overlap for _, _, overlap in expected]
            assert np.allclose(row.scores, [float(c[1]) for c in expected], rtol=2e-7, atol=0)
            assert_starts_with(row, found[measure], base)


def assert_starts_with(row, neighbours, base):
    k = neighbours.items.shape[1]
    for table, values, padding in zip(neighbours, row, (-1, -np.inf, 0), strict=True):
        assert table[base].tolist() == [*values[:k].tolist(), *[padding] * k][:k]


def random_site(rng, people, items):
    """Sizes from empty to everyone, with some people in nothing and some twin items."""
    dense = rng.random((people, items)) < rng.random(items) ** rng.choice([0.3, 1, 4])
    dense[:, rng.random(items) < 0.1] = False
    dense[:, rng.integers(items, size=items // 5)] = dense[:, [rng.integers(items)]]
    dense[rng.random(people) < 0.1] = False
    return dense


@pytest.mark.parametrize("seed", range(60))
def test_kernel_and_row_equal_the_reference(seed):
    rng = np.random.default_rng(seed)
    dense = random_site(rng, people=rng.integers(1, 40), items=rng.integers(1, 80))
    assert_matches_reference(
        dense, k=rng.choice([1, 2, 5, 20, 100]), min_overlap=rng.integers(1, 4)
    )


@pytest.mark.parametrize("people", [255, 256, 600, 65_536, 90_000])
def test_large_overlaps_do_not_overflow(people):
    dense = np.random.default_rng(people).random((people, 8)) < [1, 1, 0.99, 0.9, 0.5, 0.1, 0.01, 1]
    assert_matches_reference(dense, k=3)


@pytest.mark.parametrize("k", [1, 3, 10])
@pytest.mark.parametrize("share", [0.9, 0.99, 1])
def test_a_community_of_nearly_everyone_is_ranked_like_any_other(share, k):
    rng = np.random.default_rng(k)
    dense = rng.random((120, 30)) < rng.random(30) ** 2
    dense[:, :3] = rng.random((120, 3)) < share
    assert_matches_reference(dense, k)


@pytest.mark.parametrize(
    ("k", "min_overlap"), [(1, 1), (50, 1), (50, 2), (64, 1), (65, 3), (130, 1), (5, 300)]
)
def test_rows_equal_the_kernel_among_many_small_items(k, min_overlap):
    matrix = generate.memberships(generate.Size(people=4000, items=30_000, joins=40_000), seed=k)
    found = related_items(matrix, STORED_MEASURES, k, min_overlap)
    memberships = Memberships.from_matrix(matrix)
    by_size = np.argsort(matrix.sum(axis=0))
    for base in [*by_size[::500], *by_size[-300::10], *by_size[-5:]]:
        for measure, table in found.items():
            row = memberships.related_to(base, measure=measure, min_overlap=min_overlap)
            assert_starts_with(row, table, base)


def test_a_base_that_ties_with_every_one_of_very_many_items_lists_the_oldest():
    people = 70_000
    everyone = np.ones((people, 1))
    memberships = Memberships.from_matrix(sparse.hstack([everyone, sparse.eye_array(people)]))
    for found in memberships.neighbours(STORED_MEASURES, 3, 1, range(2)).values():
        assert found.items.tolist() == [[1, 2, 3], [0, -1, -1]]


def test_k_can_be_as_large_as_a_very_large_catalogue():
    people = 70_000
    nearly_everyone = np.arange(people)[:, None] < [people - 1, 5]
    matrix = sparse.hstack([nearly_everyone, sparse.eye_array(people)])
    memberships = Memberships.from_matrix(matrix)
    found = memberships.neighbours(["l2"], people, 1, range(2), threads=1)["l2"]
    assert found.items[0].tolist() == list(range(1, people + 1))
    assert found.items[1, :7].tolist() == [2, 3, 4, 5, 6, 0, -1]


def site_with(*groups):
    """Each group is (number of people, the items that they all hold)."""
    items = 1 + max(item for _, held in groups for item in held)
    rows = [np.isin(np.arange(items), held) for _, held in groups]
    return sparse.csr_array(np.repeat(rows, [people for people, _ in groups], axis=0))


@pytest.mark.parametrize(
    ("measure", "score"),
    [
        ("l1", "0.000397739"),
        ("l2", "0.251477"),
        ("mi1", "0.0212527"),
        ("mi2", "0.0296406"),
        ("idf", "1.51695"),
        ("logodds", "-1.20675"),
    ],
)
def test_scores_are_right_to_six_digits(measure, score):
    b, r, o, n = 526, 760, 159, 24_631
    matrix = site_with((o, [0, 1]), (b - o, [0]), (r - o, [1]), (n - b - r + o, [2]), (500, []))
    assert f"{related_items(matrix, [measure], k=1)[measure].scores[0, 0]:.6g}" == score


@pytest.mark.parametrize(
    ("measure", "small", "large", "people"),
    [
        ("l2", (1, 4), (2, 16), 100),
        ("l2", (1, 3), (3, 27), 100),
        ("l1", (1, 7), (3, 21), 100),
        ("idf", (1, 5), (3, 45), 135),  # log 27 against 3 log 3
    ],
)
def test_scores_that_are_equal_on_paper_go_to_the_larger_overlap(measure, small, large, people):
    groups = [(small[0], [0, 1]), (small[1] - small[0], [1])]
    groups += [(large[0], [0, 2]), (large[1] - large[0], [2])]
    matrix = site_with(*groups, (people - small[1] - large[1], [3]))
    found = related_items(matrix, [measure], k=2)[measure]
    assert found.items[0].tolist() == [2, 1]
    assert found.scores[0, 0] == found.scores[0, 1]


def test_equal_overlaps_go_to_the_smaller_item_and_then_the_older():
    matrix = site_with((2, [0, 1, 2, 3]), (1, [1]))
    assert related_items(matrix, ["logodds"], k=3)["logodds"].items[0].tolist() == [2, 3, 1]


def test_the_number_of_threads_changes_nothing():
    matrix = generate.memberships(generate.Size(people=30_000, items=2000, joins=330_000))
    one, three = (related_items(matrix, STORED_MEASURES, threads=threads) for threads in (1, 3))
    np.testing.assert_equal(one, three)
