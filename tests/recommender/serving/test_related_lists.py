import math

import pytest

from communities.actions import details, joining
from recommender.algorithms import MEASURES
from recommender.errors import Refused, Unknown
from recommender.models import ANONYMOUS, Viewer
from recommender.serving import Query, recommend


def listing(key, viewer=ANONYMOUS, **query):
    return recommend(Query("communities", viewer, [key], **query))[0]


@pytest.fixture
def hub(load, rebuild):
    """A hub and 130 spokes. Spoke n has n + 2 members, all in the hub; ten are in German."""
    rows = [f"s{n},{'Odd' if n % 2 else 'Even'},{'de' if n < 10 else 'en'}" for n in range(130)]
    load("communities", "item,category,language", *rows)
    joins = [f"p{person},s{n}" for n in range(130) for person in range(n + 2)]
    load("memberships", "user,item", *joins, *(f"p{person},hub" for person in range(140)))
    rebuild()


def test_grid_ranks_by_shared_members_and_then_fills_up(town):
    cards = listing("wine").cards

    assert [(card.item["key"], card.source, card.reason) for card in cards] == [
        ("cheese", "computed", "6 members are in both"),
        ("opera", "computed", "2 members are in both"),
        ("linux", "computed", "8 members are in both"),
        ("cellar", "fallback", "Similar wording: “Wine”"),
        ("bread", "fallback", "Same category: Food"),
        ("chess", "fallback", "Popular on this site"),
    ]
    assert cards[0].score == pytest.approx(6 / math.sqrt(10 * 6))


def test_one_shared_member_is_never_given_as_a_reason(town, grid):
    assert grid("chess", source="computed") == []


def test_dial_runs_from_the_small_to_the_large(town, grid):
    assert grid("wine", dial=0, source="computed") == ["cheese", "opera", "linux"]
    assert grid("wine", dial=0.8, source="computed") == ["cheese", "linux", "opera"]
    assert grid("wine", dial=1, source="computed") == ["linux", "cheese", "opera"]


def test_filters_hold_for_fallbacks_too(town, grid):
    assert grid("wine", filters={"category": "FOOD"}) == ["cheese", "bread"]
    assert grid("wine", filters={"language": "it"}) == ["opera"]
    assert grid("wine", filters={"category": "Food", "language": "it"}) == []


@pytest.mark.parametrize("narrow", [0, 2000])
def test_filter_reaches_past_the_stored_neighbours(hub, grid, monkeypatch, narrow):
    monkeypatch.setattr("recommender.serving.filters.NARROW", narrow)

    found = grid("hub", filters={"language": "de"}, source="computed")

    assert found == [f"s{n}" for n in reversed(range(10))]


@pytest.mark.parametrize("measure", MEASURES)
def test_pages_neither_repeat_nor_skip(hub, grid, measure):
    paged, offset = [], 0
    while offset is not None:
        page = listing("hub", measure=measure, offset=offset, limit=7)
        paged += [card.item["key"] for card in page.cards]
        offset = page.next_offset

    assert paged == grid("hub", measure=measure, limit=200)
    assert sorted(paged) == sorted(f"s{n}" for n in range(130))


def test_later_page_reads_the_build_of_the_first(town, load, rebuild, grid):
    first = listing("wine", limit=1)
    load("memberships", "user,item", *(f"p{person},bread" for person in range(10)))
    rebuild()

    assert grid("wine", limit=1) == ["bread"]
    assert grid("wine", offset=1, limit=1, build=first.build) == ["opera"]


def test_private_community_leaves_the_grid_without_a_rebuild(town, staff, grid):
    details.edit(staff, town["cheese"], visibility="private")

    assert "cheese" not in grid("wine")
    assert "cheese" not in grid("wine", Viewer.of(staff))
    with pytest.raises(Unknown):
        grid("cheese")


def test_members_of_a_private_community_get_a_grid(town, staff, member, rebuild):
    joining.join(member, town["cheese"])
    details.edit(staff, town["cheese"], visibility="private")
    rebuild()

    first = listing("cheese", Viewer.of(member)).cards[0]

    assert (first.item["key"], first.reason) == ("wine", "6 members are in both")
    assert first.score == pytest.approx(6 / math.sqrt(7 * 10))


def test_community_newer_than_the_build_is_served_from_its_words(town, member):
    new = details.create(member, "Chess for Beginners")

    first = listing(new.key).cards[0]

    assert (first.item["key"], first.reason) == ("chess", "Similar wording: “Chess”")


def test_grid_works_before_any_build(load, grid):
    load("communities", "item,category", "a,Food", "b,Tech", "c,Food")

    assert grid("a", source="fallback") == ["c", "b"]


def test_only_community_has_an_empty_grid(load, rebuild, grid):
    load("memberships", "user,item", "ann,alone")
    rebuild()

    assert grid("alone") == []


def test_activity_changes_the_weighted_order_alone(load, rebuild, grid):
    rows = ["a,base,0", "b,base,0", "c,base,30", "d,base,30", "a,idle,0", "b,idle,0"]
    load("memberships", "user,item,activity", *rows, "c,busy,30", "d,busy,30")
    rebuild()

    assert grid("base") == ["idle", "busy"]
    assert grid("base", measure="weighted") == ["busy", "idle"]


@pytest.mark.parametrize(
    "query",
    [{"measure": "cosine"}, {"dial": 1.5}, {"dial": math.nan}, {"dial": 1, "measure": "l1"}],
)
def test_impossible_query_is_refused(query):
    with pytest.raises(Refused):
        Query("communities", ANONYMOUS, ["wine"], **query)
