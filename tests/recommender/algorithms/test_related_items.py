"""The kernel and the single row, against a plain reference."""

from decimal import Decimal, localcontext
from functools import cache

import numpy as np
import pytest
from scipy import sparse

from recommender.algorithms import STORED_MEASURES, Memberships, related_items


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
            for table, values, padding in zip(found[measure], row, (-1, -np.inf, 0), strict=True):
                assert table[base].tolist() == [*values.tolist(), *[padding] * k][:k]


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
