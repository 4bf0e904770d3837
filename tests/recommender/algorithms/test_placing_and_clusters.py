from itertools import combinations

import numpy as np
import pytest

from recommender.algorithms.clusters import clusters_of, distinctive_words
from recommender.algorithms.placing import edges, places
from recommender.explorer.drawing import WALLS
from recommender.explorer.state import MOST_LIKED
from recommender.explorer.steps import SHOWN


def blocks(labels, between):
    labels = np.array(labels)
    return np.where(labels[:, None] == labels, 0.8, between) * (1 - np.eye(len(labels)))


@pytest.mark.parametrize("wall", WALLS.values())
def test_no_two_nodes_share_any_part_of_a_cell(wall):
    random = np.random.default_rng(0)
    for count in range(1, MOST_LIKED + SHOWN + 1):
        for similar in (random.random((count, count)), np.zeros((count, count))):
            cells = [(x + half, y) for x, y in places(similar, *wall) for half in (0, 1)]
            assert len(set(cells)) == 2 * count
            assert all(0 <= x < 2 * wall.width and 0 <= y < wall.height for x, y in cells)


@pytest.mark.parametrize("wall", WALLS.values())
def test_alike_nodes_lie_closer_together(wall):
    labels = [0, 1, 2] * 5
    points = np.array(places(blocks(labels, 0.1), *wall)) * (0.5, wall.aspect)
    apart = {True: [], False: []}
    for a, b in combinations(range(15), 2):
        apart[labels[a] == labels[b]].append(np.linalg.norm(points[a] - points[b]))
    assert np.mean(apart[True]) < 0.65 * np.mean(apart[False])


def test_an_edge_is_a_link_or_a_strong_likeness():
    linked = np.zeros((4, 4), bool)
    linked[2, 3] = linked[3, 2] = True
    assert edges(blocks([0, 0, 1, 2], 0.01), linked) == [(0, 1), (2, 3)]


def test_only_neighbours_that_fall_apart_are_clusters():
    found = clusters_of(blocks([0, 1, 2] * 4, 0.05), 0.2)
    assert list(map(sorted, found)) == [[0, 3, 6, 9], [1, 4, 7, 10], [2, 5, 8, 11]]
    assert clusters_of(blocks([0, 1] * 6, 0.5), 0.2) == []
    assert clusters_of(np.zeros((12, 12)), 0.2) == []


def test_a_cluster_is_named_by_the_words_that_the_other_lacks():
    drink = ["Club of red grapes", "Grape harvest club", "Cork club"]
    software = ["Linux club", "Linux games club", "Kernel club"]
    assert distinctive_words([drink, software]) == [["grapes"], ["Linux"]]
