import pytest

from commons.moderation.actions import suspending
from communities.domain import DOMAIN
from recommender.builds.parts import recipes_of
from recommender.models import Item, Person, Viewer
from recommender.tags import actions, synonyms
from recommender.tags.predicting import predicted
from recommender.tags.suggesting import suggest

API = "/api/v1/catalogues/communities/item-tags/"


@pytest.fixture
def items(load, rebuild):
    """Six clubs are tagged “ruby”, and five of those “rubyonrails” and “web”."""
    clubs = [f"club{n},Club {n}" for n in range(6)]
    ovens = [f"oven{n},Sourdough loaves {n}" for n in range(7)]
    load("communities", "item,title", *clubs, *ovens, "fresh,Fresh")
    rows = [f"ann,club{n},ruby" for n in range(6)] + [f"cy,oven{n},baking" for n in range(6)]
    rows += [f"bob,club{n},{tag}" for n in range(5) for tag in ("rubyonrails", "web")]
    load("tags", "user,item,tag", *rows, "dee,club0,RoR")
    rebuild("tags")
    return {item.key: item for item in Item.objects.all()}


def names(found):
    return [each.name for each in found]


def person(key):
    return Person.objects.get(key=key)


def test_each_person_is_offered_their_own_spelling(items, staff):
    synonyms.merge(Viewer.of(staff), DOMAIN, "RoR", "rubyonrails")
    for key, spelling in ("dee", "RoR"), ("cy", "rubyonrails"):
        offered = names(suggest(DOMAIN, person(key).pk, items["club1"].pk))
        assert {"RoR", "rubyonrails"} & set(offered) == {spelling}
    assert names(suggest(DOMAIN, None, items["fresh"].pk, typed="ro")) == ["rubyonrails"]


def test_a_tag_used_a_moment_ago_comes_first_but_not_for_the_same_item(items, member):
    actions.tag(Viewer.of(member), DOMAIN, items["club0"], ["evening class"])
    assert names(suggest(DOMAIN, member.person_id, items["fresh"].pk))[0] == "evening class"
    assert names(suggest(DOMAIN, member.person_id, items["fresh"].pk, "CLA")) == ["evening class"]
    assert "evening class" not in names(suggest(DOMAIN, member.person_id, items["club0"].pk))


def test_a_chosen_tag_brings_those_that_go_with_it(items):
    offered = names(suggest(DOMAIN, None, items["fresh"].pk, chosen=["WEB"], limit=2))
    assert sorted(offered) == ["ruby", "rubyonrails"]


def test_predictions_come_from_rules_and_from_text(items):
    by_rule = predicted(DOMAIN, items["club5"].pk)
    assert sorted(names(by_rule)) == ["rubyonrails", "web"]
    assert names(predicted(DOMAIN, items["oven6"].pk)) == ["baking"]
    assert predicted(DOMAIN, items["fresh"].pk) == []


def test_a_rule_states_its_support(items, member):
    actions.tag(Viewer.of(member), DOMAIN, items["fresh"], ["ruby"])
    reason = predicted(DOMAIN, items["fresh"].pk)[0].reason
    assert reason == "5 of the 6 that are tagged “ruby” have this tag too"


def test_a_barred_tag_is_neither_suggested_nor_predicted(items, staff):
    actions.bar(Viewer.of(staff), DOMAIN, items["club5"], "web")
    assert names(predicted(DOMAIN, items["club5"].pk)) == ["rubyonrails"]
    assert "web" not in names(suggest(DOMAIN, person("bob").pk, items["club5"].pk))


@pytest.mark.parametrize("gone", ["private", "suspended"])
def test_a_tag_that_left_every_open_item_goes_before_the_next_build(items, staff, gone):
    bread = items["oven6"].pk
    assert "baking" in names(suggest(DOMAIN, None, bread))
    if gone == "private":
        Item.objects.filter(key__in=[f"oven{n}" for n in range(6)]).update(visibility="private")
    else:
        suspending.suspend(staff, person("cy").pk, "Spam")
    assert "baking" not in names(suggest(DOMAIN, None, bread))
    assert suggest(DOMAIN, None, bread, typed="bak") == predicted(DOMAIN, bread) == []


def test_the_command_answers_every_row_even_before_a_build(load, command, tmp_path):
    assert "tags" not in recipes_of("communities")
    load("tags", "user,item,tag", "ann,a,jazz", "ann,b,jazz", "bob,c,folk")
    file = tmp_path / "pairs.csv"
    file.write_text("user,item\nbob,new\nnobody,c\nnobody,new\nbob,new\n")
    header, *rows = command("suggest_tags", file, "--limit", "1")
    assert header == ["user", "item", "rank", "tag", "score"]
    assert [row[3] for row in rows] == ["folk", "folk", "jazz", "folk"]


def test_the_endpoints_hide_private_items_and_other_peoples_words(items, member, signed_in, client):
    Item.objects.filter(key="club0").update(visibility="private")
    mine = signed_in(member)
    hidden, unknown = (mine.get(f"{API}suggested/?item={key}").json() for key in ("club0", "none"))
    assert hidden == unknown
    assert mine.get(f"{API}suggested/?item=club1&user=dee").status_code == 403
    assert mine.get(f"{API}suggested/?item=club1&typed=%00").status_code == 400
    assert client.get(f"{API}predicted/?item=club0").status_code == 404
    assert client.get(f"{API}predicted/?item=oven6").json()["results"][0]["tag"] == "baking"


def test_suggesting_takes_a_fixed_number_of_queries(items, django_assert_num_queries):
    asked = DOMAIN, person("bob").pk, items["club5"].pk
    suggest(*asked)
    with django_assert_num_queries(6):
        suggest(*asked)
