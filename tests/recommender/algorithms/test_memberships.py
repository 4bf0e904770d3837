"""A prepared matrix: built from pairs, saved, sharded, and asked for single rows."""

import numpy as np
import pytest

from benchmarks import generate
from recommender.algorithms import MEASURES, STORED_MEASURES, Memberships, related_items

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def dense():
    rng = np.random.default_rng(0)
    return rng.random((3000, 40)) < rng.random(40) ** 3


@pytest.fixture(scope="module")
def activity(dense):
    """Also where there is no membership, which must count for nothing."""
    rng = np.random.default_rng(1)
    return rng.integers(30, size=dense.shape) * (rng.random(dense.shape) < 0.2)


@pytest.fixture(scope="module")
def site(dense, activity):
    return Memberships.from_matrix(dense, activity)


def test_pairs_in_any_order_give_what_the_matrix_gives(dense, activity, site):
    people, items = np.random.default_rng(2).permutation(np.argwhere(dense)).T
    paired = Memberships.from_pairs(people, items, dense.shape, activity[people, items])
    np.testing.assert_equal(paired.neighbours(MEASURES, 9, 2), site.neighbours(MEASURES, 9, 2))
    assert sorted(paired.members(7)) == dense[:, 7].nonzero()[0].tolist()


def test_pairs_that_are_shared_among_threads_give_what_the_matrix_gives():
    matrix = generate.memberships(generate.Size(people=30_000, items=2000, joins=330_000))
    paired = Memberships.from_pairs(*matrix.tocsc().tocoo().coords, matrix.shape)
    np.testing.assert_equal(paired.neighbours(["l2"], 50, 1), related_items(matrix, threads=1))


def test_read_only_memory_maps_give_the_same_answers(site, tmp_path):
    for name, array in site.arrays().items():
        np.save(tmp_path / name, array, allow_pickle=False)
    maps = {path.stem: np.load(path, mmap_mode="r") for path in tmp_path.iterdir()}
    stored = Memberships.from_arrays(maps)
    np.testing.assert_equal(stored.neighbours(MEASURES, 9, 2), site.neighbours(MEASURES, 9, 2))
    for item in range(40):
        np.testing.assert_equal(
            stored.related_to(item, measure="mi2", min_overlap=2),
            site.related_to(item, measure="mi2", min_overlap=2),
        )


@pytest.mark.parametrize("count", [1, 3, 40, 1000])
def test_ranges_computed_apart_add_up_to_the_whole(site, count):
    ranges = site.ranges(count)
    assert len(ranges) <= count
    assert all(ranges)
    parts = [site.neighbours(["idf"], 5, 1, items)["idf"].items for items in ranges]
    np.testing.assert_equal(np.vstack(parts), site.neighbours(["idf"], 5, 1)["idf"].items)


def test_a_range_of_large_items_is_shorter():
    dense = np.arange(5000)[:, None] < np.repeat([5000, 10], 20)
    large, small = Memberships.from_matrix(dense).ranges(2)
    assert len(large) < len(small) / 2


@pytest.mark.parametrize(("exponent", "measure"), [(1, "l1"), (0.5, "l2"), (0.0, "logodds")])
def test_the_dial_passes_through_the_named_measures(exponent, measure):
    site = Memberships.from_matrix(np.random.default_rng(3).random((40, 200)) < 0.3)
    for item in range(200):
        dialled, named = (
            site.related_to(item, measure=choice, min_overlap=1) for choice in (exponent, measure)
        )
        assert dialled.items.tolist() == named.items.tolist()


@pytest.mark.parametrize("measure", STORED_MEASURES)
def test_a_base_outside_the_matrix_ranks_as_if_it_were_in_it(measure):
    dense = np.random.default_rng(4).random((200, 12)) < 0.15
    dense[-5:] = np.arange(12) == 11
    without = Memberships.from_matrix(dense[:-5, :11])
    np.testing.assert_equal(
        without.rank(dense[:-5, 11].nonzero()[0], measure=measure, min_overlap=1, outsiders=5),
        Memberships.from_matrix(dense).related_to(11, measure=measure, min_overlap=1),
    )


@pytest.mark.parametrize("measure", MEASURES)
def test_ranking_an_items_own_members_gives_its_row(site, activity, measure):
    members = site.members(5)
    np.testing.assert_equal(
        site.rank(
            members, measure=measure, min_overlap=2, exclude=5, activity=activity[members, 5]
        ),
        site.related_to(5, measure=measure, min_overlap=2),
    )


@pytest.mark.parametrize("measure", MEASURES)
def test_a_base_that_has_outgrown_the_whole_site_still_has_finite_scores(site, measure):
    found = site.rank(site.members(5), measure=measure, min_overlap=1, exclude=5, outsiders=10**6)
    assert found.items.size
    assert np.isfinite(found.scores).all()


def test_weighted_is_the_cosine_of_weighted_memberships(dense, activity):
    degrees = dense.sum(axis=1, keepdims=True).clip(min=1)
    vectors = dense * (1 + np.log1p(activity)) / np.sqrt(np.log2(1 + degrees))
    vectors /= np.linalg.norm(vectors, axis=0).clip(min=1e-9)
    cosines = vectors.T @ vectors
    np.fill_diagonal(cosines, 0)
    found = related_items(dense, ["weighted"], k=39, weights=activity)["weighted"]
    np.testing.assert_allclose(found.scores.clip(min=0), -np.sort(-cosines)[:, :39], rtol=1e-6)
    bases, ranks = (found.items >= 0).nonzero()
    listed = cosines[bases, found.items[bases, ranks]]
    np.testing.assert_allclose(found.scores[bases, ranks], listed, rtol=1e-6)


def test_similar_people_is_l2_on_the_transposed_matrix():
    dense = np.random.default_rng(5).random((60, 25)) < 0.2
    site, transposed = Memberships.from_matrix(dense), Memberships.from_matrix(dense.T)
    for person, held in enumerate(dense):
        np.testing.assert_equal(
            site.similar_people(held.nonzero()[0], min_overlap=2, exclude=person),
            transposed.related_to(person, measure="l2", min_overlap=2),
        )
