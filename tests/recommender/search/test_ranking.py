import random

import pytest

from recommender.models import Item


def resize(**sizes):
    for key, size in sizes.items():
        Item.objects.filter(key=key).update(size=size)


def test_the_name_beats_a_word_of_it_then_a_start_then_the_description(load, titles):
    load(
        "communities",
        "item,title,description",
        "a,Coffee,We drink java",
        "b,JavaScripters,",
        "c,Small Java Club,",
        "d,Large Java Club,",
        "e,Java,",
    )
    Item.objects.filter(key="b").update(title="Javanese Dance")
    resize(a=900, b=500, c=10, d=50, e=1)
    expected = ["Java", "Large Java Club", "Small Java Club", "Javanese Dance", "Coffee"]
    assert titles("java") == expected


@pytest.mark.parametrize("limit", [1, 5, 40])
def test_common_and_rare_words_alike_give_the_order_of_a_full_sort(load, titles, limit):
    chance, words = random.Random(0), ["ant", "antler", "bee", "cow", "doe", "elk"]
    rows = [
        (
            f"{' '.join(chance.choices(words, [30, 5, 20, 3, 1, 0.2], k=2))} {n}",
            chance.choice(words),
        )
        for n in range(600)
    ]
    load(
        "communities", "item,title,description", *(f"c{n},{t},{d}" for n, (t, d) in enumerate(rows))
    )
    items = list(Item.objects.order_by("pk"))
    for item in items:
        # Every bee is small, so that no walk from the largest meets one.
        item.size = 0 if "bee" in item.title else chance.randrange(1, 50)
        item.visibility = chance.choice(["public", "public", "private"])
    Item.objects.bulk_update(items, ["size", "visibility"])

    def grade(item, typed):
        title = item.title.split()
        starts = [any(w.startswith(typed) for w in ws) for ws in (title, [*title, item.text])]
        return (typed in title) + sum(starts)

    for typed in ["a", "ant", "antl", "bee", "cow", "doe", "elk"]:
        found = [item for item in items if item.visibility == "public" and grade(item, typed)]
        found.sort(key=lambda item: (-grade(item, typed), -item.size))
        assert titles(typed, limit) == [item.title for item in found[:limit]], typed


def test_a_crowd_of_private_matches_leaves_the_page_full(load, titles):
    hidden = [f"h{n},Wine {n},private" for n in range(300)]
    load("communities", "item,title,visibility", *hidden, "a,Wine A,public", "b,Wine B,public")
    assert titles("wine", 2) == ["Wine A", "Wine B"]
