import pytest

from commons.accounts.actions import claiming, own_data
from commons.accounts.models import ClaimLink
from commons.moderation.actions import suspending
from communities.actions import details, joining, merging, roles
from communities.domain import DOMAIN
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Item, Person, Tag, Viewer
from recommender.search.items import find_ids
from recommender.tags import actions, synonyms
from recommender.tags.box import commonest

HEADER = "user,item,tag"


def tags_of(item):
    return {chip.name: chip.people for chip in commonest(item.pk)}


def found(word):
    return sorted(Item.objects.get(pk=pk).key for pk in find_ids(DOMAIN, word, 9, {}))


def test_a_person_counts_once_in_any_letter_case(town, member, owner):
    actions.tag(Viewer.of(member), DOMAIN, town["wine"], ["Dry  Red", "dry red"])
    actions.tag(Viewer.of(member), DOMAIN, town["wine"], ["DRY RED"])
    actions.tag(Viewer.of(owner), DOMAIN, town["wine"], ["dry red"])
    assert tags_of(town["wine"]) == {"Dry Red": 2}


def test_one_bad_tag_refuses_them_all(town, member):
    many = [f"tag {n}" for n in range(20)]
    for wrong in (["x" * 61], ["a\0b"], ["\u202eevil"], [" "], many):
        with pytest.raises(Refused):
            actions.tag(Viewer.of(member), DOMAIN, town["wine"], ["fine", *wrong])
    assert not Tag.objects.exists()
    actions.tag(Viewer.of(member), DOMAIN, town["wine"], many)
    with pytest.raises(Refused, match="at most 20"):
        actions.tag(Viewer.of(member), DOMAIN, town["wine"], ["one more"])


def test_the_banned_and_outsiders_cannot_tag(town, member, owner, make_user):
    joining.join(member, town["wine"])
    roles.ban(owner, town["wine"], member.person)
    with pytest.raises(Forbidden):
        actions.tag(Viewer.of(member), DOMAIN, town["wine"], ["sour"])
    details.edit(owner, town["wine"], visibility="private")
    with pytest.raises(Unknown):
        actions.tag(Viewer.of(make_user("stranger")), DOMAIN, town["wine"], ["sour"])


def test_a_barred_tag_stays_off_under_any_synonym_until_it_is_allowed(
    town, load, member, owner, staff
):
    wine = town["wine"]
    load("tags", HEADER, "p1,wine,plonk", "p2,wine,swill")
    synonyms.merge(Viewer.of(staff), DOMAIN, "swill", "plonk")
    with pytest.raises(Forbidden):
        actions.bar(Viewer.of(member), DOMAIN, wine, "plonk")
    actions.bar(Viewer.of(owner), DOMAIN, wine, "plonk")
    load("tags", HEADER, "p3,wine,plonk")
    with pytest.raises(Refused, match="taken off"):
        actions.tag(Viewer.of(member), DOMAIN, wine, ["swill"])
    assert (tags_of(wine), found("plonk")) == ({}, [])
    actions.allow(Viewer.of(owner), DOMAIN, wine, "swill")
    assert (tags_of(wine), found("plonk")) == ({"plonk": 3}, ["wine"])


def test_merged_synonyms_count_each_person_once_and_come_apart_again(town, load, staff, grid):
    load("tags", HEADER, "p1,linux,RoR", "p1,linux,rails", "p2,linux,RoR", "p3,chess,rails")
    synonyms.merge(Viewer.of(staff), DOMAIN, "ror", "rails")
    assert tags_of(town["linux"]) == {"rails": 2}
    assert grid("wine", filters={"tag": "ROR"}) == ["linux", "chess"]
    with pytest.raises(Refused):
        synonyms.merge(Viewer.of(staff), DOMAIN, "rails", "ror")
    synonyms.separate(Viewer.of(staff), DOMAIN, "ror")
    assert tags_of(town["linux"]) == {"RoR": 2, "rails": 1}
    assert grid("wine", filters={"tag": "ROR"}) == ["linux"]


def test_a_second_import_changes_nothing_and_leaves_a_withdrawal(town, load, member, command):
    key = member.person.key
    lines = [
        f"{HEADER},time",
        f"{key},wine,red,",
        "p1,wine,Red,2020-01-02",
        "p1,wine,RED,2020-01-02",
    ]
    load("tags", *lines, dry_run=True)
    assert not Tag.objects.exists()
    load("tags", *lines)
    actions.withdraw(Viewer.of(member), DOMAIN, town["wine"], "RED")
    revision = DOMAIN.catalogue().revision
    load("tags", *lines)
    assert (tags_of(town["wine"]), DOMAIN.catalogue().revision) == ({"red": 1}, revision)
    ((*row, time),) = command("export", "tags")[1:]
    assert (row, time[:10]) == (["p1", "wine", "red"], "2020-01-02")


def test_tags_leave_with_a_suspended_or_erased_person(town, member, staff):
    actions.tag(Viewer.of(member), DOMAIN, town["wine"], ["tannin"])
    suspending.suspend(staff, member.person_id)
    assert (tags_of(town["wine"]), found("tannin")) == ({}, [])
    suspending.lift(staff, member.person_id)
    assert found("tannin") == ["wine"]
    assert own_data.download(member)["tags"]["communities"][0]["tag"] == "tannin"
    own_data.delete_account(member)
    assert (found("tannin"), Tag.objects.count()) == ([], 0)


def test_a_claimed_history_brings_its_tags(town, load, member, staff):
    load("tags", HEADER, "old,wine,red", "old,wine,dry", f"{member.person.key},wine,red")
    claiming.invite_to_claim(staff, Person.objects.get(key="old").pk)
    claiming.claim_invited(member, ClaimLink.objects.get())
    assert tags_of(town["wine"]) == {"dry": 1, "red": 1}


def test_a_merged_community_hands_over_its_tags(town, load, staff):
    load("tags", HEADER, "p1,wine,red", "p1,cellar,red", "p2,cellar,red", "p2,cellar,oak")
    merging.merge(staff, town["cellar"], town["wine"])
    assert (tags_of(town["wine"]), found("oak")) == ({"red": 2, "oak": 1}, ["wine"])


def test_shared_tags_relate_communities_that_share_nothing_else(town, load, rebuild, grid):
    assert grid("bread")[0] != "cellar"
    load("tags", HEADER, "p1,bread,wild yeast", "p1,cellar,wild yeast")
    rebuild()
    assert grid("bread")[0] == "cellar"
