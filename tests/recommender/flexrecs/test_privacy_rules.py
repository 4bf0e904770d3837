import pytest

from recommender.errors import Forbidden
from recommender.flexrecs import drafts
from recommender.flexrecs.language import WorkflowError
from recommender.flexrecs.relations import ITEM, PERSON, Ask, Relation, private
from recommender.models import Rating, domain_of

MEAN = """
    theirs: {extend: %s, with: %s, value: rating}
    out: {recommend: items, against: theirs, compare: identity}
"""
EVERYONE = MEAN % ("people", "ratings")
TOOK = "    took: {select: likes, where: {column: item, in: [four, low]}}\n"
COLUMNS = {"person": PERSON, "item": ITEM, "rating": private(1, 5)}


def rows(ask):
    return Rating.objects.values_list("person", "item", "value")


@pytest.fixture
def guarded(shop):
    """Ann and four others rated `four`; five others rated the rest."""
    shop.rate(
        ann={"four": 5},
        **{
            f"p{n}": {"four": 5 if n else None, "all": 5, "nearly": 5 if n else 4, "low": 1 + n % 2}
            for n in range(5)
        },
    )
    shop.load("friends", "user,friend", "ann,p0")
    shop.guard()
    return shop


def test_an_item_needs_five_people_besides_the_asker(guarded):
    assert "four" not in guarded.scores(EVERYONE, "ann")
    assert "four" in guarded.scores(EVERYONE, "p0")


def test_a_friend_who_reads_the_list_is_not_one_of_the_five(guarded):
    assert not guarded.scores(EVERYONE, ask=Ask(guarded.person("ann"), guarded.person("p1")))


def test_averages_are_shrunk_and_rounded_and_hide_a_unanimous_group(guarded):
    # (5 * 4.6 + 2 * 3) / 7 and (5 * 1.4 + 2 * 3) / 7, to the nearest 0.2.
    assert guarded.scores(EVERYONE, "ann") == pytest.approx({"all": 4.2, "nearly": 4.2, "low": 1.8})


def test_no_strength_of_shrinking_tells_apart_what_rounding_hid(guarded):
    guarded.rate(**{f"p{n}": {"a": 4 if n else 4.1, "b": 4 if n else 4.9} for n in range(5)})
    for strength in range(2, 8):
        steps = EVERYONE.replace("identity", f"identity, shrink: {strength}")
        scores = guarded.scores(steps, "ann")
        assert scores["a"] == scores["b"]


def test_a_person_with_many_rows_counts_once(guarded):
    guarded.expose(twice=Relation(COLUMNS, lambda ask: [rows(ask), rows(ask)]))
    assert "four" not in guarded.scores(MEAN % ("people", "twice"), "ann")
    joined = "    many: {join: ratings, with: ratings, using: [person]}" + MEAN % ("people", "many")
    assert "four" not in guarded.scores(joined, "ann")


def test_a_small_group_is_reported_unless_it_shares_with_the_viewer(guarded):
    result = guarded.run(MEAN % ("friends", "ratings"), "ann")
    assert (result.rows, result.too_few) == ([], True)
    assert not guarded.run(EVERYONE, "ann").too_few
    guarded.expose(told=Relation(COLUMNS, rows, shared=True))
    assert guarded.scores(MEAN % ("friends", "told"), "ann")["nearly"] == 4
    as_friend = Ask(guarded.person("ann"), guarded.person("p3"))
    assert not guarded.scores(MEAN % ("friends", "told"), ask=as_friend)


NEAREST = """
    x: {extend: me, with: ratings, value: rating}
    y: {extend: people, with: ratings, value: rating}
    near: {recommend: y, against: x, compare: inverse-euclidean, top: %s}
    theirs: {extend: near, with: ratings, value: rating}
    out: {recommend: items, against: theirs, compare: identity, aggregate: weighted-mean}
"""


def test_one_close_neighbour_cannot_speak_alone_or_outweigh_the_rest(shop):
    shop.rate(ann=[-99, -99], twin=[-99, -99, 1], **{f"p{n}": [5, 5, 5] for n in range(4)})
    shop.guard()
    assert shop.scores(NEAREST % 1, "ann") == {}
    # A third of the weight: (5 * 11 / 3 + 2 * 3) / 7.
    assert shop.scores(NEAREST % 5, "ann")["i3"] == pytest.approx(3.4)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("s: {rename: ratings, columns: {rating: score}}", "leave only through"),
        ("s: {project: ratings, columns: [item, rating]}", "Keep `person`"),
        ("s: {project: ratings, columns: [person, rating]}", "Keep `item`"),
        ("s: {rename: ratings, columns: {person: nobody}}", "cannot be renamed"),
        ("s: {blend: {ratings: 1}}", "leave only through"),
        ("s: {recommend: items, against: ratings, compare: identity}", "leave only through"),
        ("s: {join: items, with: ratings, using: [item]}", "only to people’s rows"),
        ("s: {extend: items, with: ratings, key: rating}", "the key is"),
        ("s: {select: ratings, where: [{column: rating, is: 1}]}", "single out"),
        ("s: {select: people, where: [{column: person, is: 1}]}", "single out"),
        ("s: {select: people, where: [{column: country, is: $typed}]}", "fixed menus"),
        ("s: {join: likes, with: subject, using: [item]}", "fixed menus"),
        ("s: {join: people, with: friends, using: [person], unmatched: true}", "single them out"),
        (
            "m: {select: ratings, mine: true}\ns: {join: ratings, with: m, using: [item, rating]}",
            "single out",
        ),
        (
            "i: {select: items, where: [{column: key, is: $typed}]}\n"
            "s: {join: likes, with: i, using: [item]}",
            "fixed menus",
        ),
        (EVERYONE.replace("identity", "identity, aggregate: maximum"), "one person’s value"),
        (EVERYONE.replace("identity", "identity, weight: rating"), "no weight"),
        (NEAREST % "$slider", "fixed number"),
        *[
            (picking + MEAN % groups, "picked by a condition")
            for picking, groups in [
                ("    g: {select: people, where: {column: country, is-not: NZ}}", ("g", "ratings")),
                (TOOK + "    g: {project: took, columns: person}", ("g", "ratings")),
                (TOOK + "    r: {join: ratings, with: took, using: person}", ("people", "r")),
            ]
        ],
    ],
)
def test_no_step_can_single_out_a_person(guarded, steps, cause):
    parameters = {
        "typed": {"type": "text", "label": "Text"},
        "slider": {"type": "number", "label": "N", "min": 5, "max": 9, "default": 5},
    }
    with pytest.raises(WorkflowError, match=cause):
        guarded.run(steps, "ann", parameters=parameters)


def test_items_are_related_only_through_five_people(guarded):
    steps = """
        x: {extend: subject, with: likes}
        y: {extend: items, with: likes}
        out: {recommend: y, against: x, compare: conditional}
    """
    scores = guarded.scores(steps, ask=Ask(item=guarded.item("all")))
    assert scores == pytest.approx({"nearly": 0.71, "low": 0.71})


def test_a_preview_shows_rows_of_items_and_only_a_rough_count_of_people(guarded):
    draft, ask = guarded.draft("    raw: {select: ratings}" + EVERYONE), Ask(guarded.person("ann"))
    for step in ("raw", "theirs"):
        assert drafts.preview(guarded.domain, draft, step, ask)[:4] == ([], [], 0, True)
    out = drafts.preview(guarded.domain, draft, "out", ask)
    assert (out.count, out.rows[-1][:3]) == (3, ("low", pytest.approx(1.8), 5))


def test_staff_cannot_preview_as_a_member(shop, staff, member):
    draft = shop.draft("own: {select: ratings, mine: true}")
    with pytest.raises(Forbidden):
        drafts.preview(domain_of("courses"), draft, "own", Ask(member.person_id, staff.person_id))
