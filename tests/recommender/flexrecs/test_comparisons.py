import numpy as np
import pytest

from recommender.flexrecs.hiding import hiding
from recommender.flexrecs.relations import Ask, HeldOut
from recommender.models import Item, Person


def reference(name, x, y):
    """NaN is a missing entry."""
    has_x, has_y = ~np.isnan(x), ~np.isnan(y)
    both = has_x & has_y
    if not both.any():
        return 0
    if name == "pearson":
        return np.corrcoef(x[both], y[both])[0, 1] if np.ptp(x[both]) and np.ptp(y[both]) else 0
    return {
        "jaccard": both.sum() / (has_x | has_y).sum(),
        "conditional": both.sum() / has_x.sum(),
        "cosine": x[both] @ y[both] / np.linalg.norm(x[has_x]) / np.linalg.norm(y[has_y]),
        "inverse-euclidean": 1 / (1 + np.linalg.norm(x[both] - y[both])),
    }[name]


@pytest.mark.parametrize("seed", range(6))
def test_each_comparison_equals_its_numpy_counterpart(shop, seed):
    chance = np.random.default_rng(seed)
    table = chance.choice([-1.5, 0.1, 2, 3, 4.7][: 2 + seed], (9, 9))
    table[chance.random(table.shape) < 0.1 * seed] = np.nan
    table[0, 0] = 3
    shop.rate(**{f"p{n}": [None if v != v else v for v in row] for n, row in enumerate(table)})
    # An item that only its person chose shows that person's score.
    shop.load("interactions", "user,item", *(f"p{n},own{n}" for n in range(9)))
    for name in ("jaccard", "cosine", "pearson", "inverse-euclidean", "conditional"):
        of_people = shop.scores(
            f"""
            x: {{extend: me, with: ratings, value: rating}}
            y: {{extend: people, with: ratings, value: rating}}
            alike: {{recommend: y, against: x, compare: {name}, negative: true}}
            theirs: {{extend: alike, with: likes}}
            out: {{recommend: items, against: theirs, compare: identity, aggregate: sum}}
            """,
            "p0",
        )
        of_items = shop.scores(
            f"""
            x: {{extend: subject, with: ratings, value: rating}}
            y: {{extend: items, with: ratings, value: rating}}
            out: {{recommend: y, against: x, compare: {name}, negative: true}}
            """,
            ask=Ask(item=shop.item("i1")),
        )
        for n in range(1, 9):
            expected = reference(name, table[0], table[n]), reference(name, *table.T[[0, n]])
            found = of_people.get(f"own{n}", 0), of_items.get(f"i{n + 1}", 0)
            assert found == pytest.approx(expected, abs=1e-9), (name, n)


PREDICTED = """
    x: {extend: me, with: ratings, value: rating}
    y: {extend: people, with: ratings, value: rating}
    near: {recommend: y, against: x, compare: pearson, %s}
    theirs: {extend: near, with: ratings, value: rating}
    out: {recommend: items, against: theirs, compare: identity, aggregate: weighted-mean,
          centre: true}
"""


@pytest.mark.parametrize(("who", "expected"), [("top: 2", 4.8720), ("negative: true", 5.1845)])
def test_alice_gets_the_textbook_prediction(alice, who, expected):
    assert alice.scores(PREDICTED % who, "alice")["i5"] == pytest.approx(expected, abs=5e-5)


def test_suspended_people_and_private_items_do_not_count(alice):
    alice.rate(twin=[5, 3, 4, 4, 1], alice={"secret": 1}, u1={"secret": 5})
    Item.objects.filter(key="secret").update(visibility="private")
    Person.objects.filter(key="twin").update(suspended=True)
    scores = alice.scores(PREDICTED % "top: 2", "alice")
    assert scores["i5"] == pytest.approx(4.8720, abs=5e-5)
    assert "secret" not in scores


def test_held_out_pairs_are_as_if_never_rated(alice):
    alice.rate(alice={"i5": 1}, u1={"i6": 5})
    pairs = [(alice.person("alice"), alice.item("i5")), (alice.person("u1"), alice.item("i6"))]
    with hiding(pairs):
        ask = Ask(alice.person("alice"), held_out=HeldOut())
        scores = alice.scores(PREDICTED % "top: 2", ask=ask)
    assert scores["i5"] == pytest.approx(4.8720, abs=5e-5)
    assert "i6" not in scores


def test_in_a_crowd_a_neighbour_is_found_by_a_rare_item(shop):
    shop.rate(ann={"hit": 5, "rare": 1}, kin={"hit": 4, "rare": 2, "gem": 5})
    shop.rate(**{f"p{n}": {"hit": 3, "dull": 3} for n in range(40)})
    assert "gem" in shop.scores(PREDICTED % "sample: 10", "ann")


def test_a_sample_of_a_large_items_people_is_scaled_up(shop):
    shop.rate(**{f"p{n:02}": {"hit": 3, "half": 3 if n % 2 else None} for n in range(40)})
    steps = """
        x: {extend: subject, with: likes}
        y: {extend: items, with: likes}
        out: {recommend: y, against: x, compare: jaccard, sample: 10}
    """
    assert shop.scores(steps, ask=Ask(item=shop.item("hit"))) == {"half": pytest.approx(0.5)}
