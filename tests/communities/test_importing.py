import io
from dataclasses import astuple

import pytest
from django.core.management import CommandError, call_command

from communities.actions import details, joining
from communities.models import Community, Membership
from recommender.importing.tables import BadFile
from recommender.models import Catalogue, Item, Job, Person

COMMUNITIES = [
    "item,title,description,category,language,owner,visibility",
    '007,Spies,"Two\nlines",Film,en,ann,private',
    "007,,,Books,,bob,",
    "a b,=SUM(A1),,,Deutsch,,",
]
MEMBERSHIPS = [
    "user,item,time,activity,hidden",
    "cat,007,2024-03-01 10:00,2.5,no",
    "cat,a b,,,yes",
    "cat,a b,,,yes",
    "dan,new,,,",
]


def counts(summary):
    return {what: astuple(tally) for what, tally in summary.tallies.items()}


@pytest.fixture
def imported(load):
    return load("communities", *COMMUNITIES), load("memberships", *MEMBERSHIPS)


def test_summary_counts_what_was_created_along_the_way(imported):
    assert counts(imported[0]) == {"communities": (2, 0, 0), "people": (2, 0, 0)}
    assert counts(imported[1]) == {
        "memberships": (3, 0, 0),
        "communities": (1, 0, 2),
        "people": (2, 0, 0),
    }


def test_exports_are_sorted_and_safe_in_a_spreadsheet(imported, command):
    assert command("export", "communities")[1:] == [
        ["007", "Spies", "Two\nlines", "Books", "en", "ann", "private"],
        ["007", "Spies", "Two\nlines", "Film", "en", "bob", "private"],
        ["a b", "'=SUM(A1)", "", "", "de", "", "public"],
        ["new", "new", "", "", "", "", "public"],
    ]
    assert command("export", "memberships")[1:] == [
        ["ann", "007", "", "0", "false"],
        ["bob", "007", "", "0", "false"],
        ["cat", "007", "2024-03-01T10:00:00Z", "2.5", "false"],
        ["cat", "a b", "", "0", "true"],
        ["dan", "new", "", "0", "false"],
    ]


def test_sizes_count_owners_but_not_hidden_members(imported):
    assert dict(Item.objects.values_list("key", "size")) == {"007": 3, "a b": 0, "new": 1}


def test_second_import_changes_nothing(imported, load):
    revision = Catalogue.objects.get(key="communities").revision

    assert counts(load("communities", *COMMUNITIES))["communities"] == (0, 0, 2)
    assert counts(load("memberships", *MEMBERSHIPS))["memberships"] == (0, 0, 3)
    assert Catalogue.objects.get(key="communities").revision == revision


def test_export_restores_an_empty_site(imported, load):
    def exported():
        files = {kind: io.StringIO() for kind in ("communities", "memberships")}
        for kind, file in files.items():
            call_command("export", kind, stdout=file)
        return {kind: file.getvalue() for kind, file in files.items()}

    before = exported()
    Item.objects.all().delete()
    Person.objects.all().delete()
    for kind, text in before.items():
        load(kind, text)

    assert exported() == before


def test_changed_cell_updates_and_blank_cell_does_not(imported, load):
    titles = load("communities", "item,title,language", "007,Agents,", "new,,")
    activity = load("memberships", "user,item,activity,time", "cat,007,9,", "dan,new,,")

    assert counts(titles)["communities"] == counts(activity)["memberships"] == (0, 1, 1)
    assert Item.objects.values_list("title", "language").get(key="007") == ("Agents", "en")
    assert Membership.objects.get(activity=9).joined.year == 2024


def test_dry_run_counts_the_same_and_writes_nothing(load):
    for kind, lines in (("communities", COMMUNITIES), ("memberships", MEMBERSHIPS)):
        rows = Item.objects.count(), Person.objects.count(), Membership.objects.count()
        expected = counts(load(kind, *lines, dry_run=True))
        assert rows == (Item.objects.count(), Person.objects.count(), Membership.objects.count())
        assert counts(load(kind, *lines)) == expected


def test_import_does_not_undo_a_leave(town, member, load):
    file = ["user,item", f"{member.person.key},wine"]
    load("memberships", *file)
    joining.leave(member, town["wine"])

    load("memberships", *file)

    assert not member.person.memberships.current().exists()


def test_import_does_not_undo_an_edit(town, owner, load):
    details.edit(owner, town["wine"], title="Vino", categories=["Drink"])

    load("communities", "item,title,category,description", "wine,Wine Tasting,Food,New text")

    wine = Community.objects.get(key="wine")
    assert (wine.title, wine.category_names(), wine.text) == ("Vino", ["Drink"], "New text")


def test_username_in_a_file_is_not_the_account(member, load):
    load("memberships", "user,item", f"{member.username},wine")

    assert not member.person.memberships.exists()


def test_keys_that_look_alike_get_their_own_pages(load):
    keys = ["C++", "C#", "c", "C", "日本", "中国"]
    load("communities", "item", *keys)

    assert len(set(Community.objects.values_list("slug", flat=True))) == len(keys)


@pytest.mark.parametrize(
    ("last_line", "message"),
    [
        ("bob,wine,lots", r"Line 3.*activity.*lots"),
        (",wine,1", r"Line 3.*user"),
        ("ann,wine,2", r"Line 3.*activity.*line 2 has another value"),
    ],
)
def test_bad_file_changes_nothing(load, last_line, message):
    with pytest.raises(BadFile, match=message):
        load("memberships", "user,item,activity", "ann,wine,1", last_line)

    assert [model.objects.count() for model in (Item, Person, Job)] == [0, 0, 0]


def test_interrupted_import_is_finished_before_the_next_build(load, rebuild, monkeypatch):
    monkeypatch.setattr("communities.imports.MEMBERSHIPS_PER_BATCH", 2)

    def interrupt(what, done, total):
        if what == "memberships":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load("memberships", "user,item", *(f"p{n},wine" for n in range(5)), progress=interrupt)
    assert Membership.objects.count() == 2

    assert rebuild().parts.get().details["memberships"] == 5
    assert Item.objects.get().size == 5


def test_interrupted_import_cannot_overwrite_a_later_one(load, rebuild):
    def interrupt(what, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load("communities", "item,title", "wine,Old name", progress=interrupt)
    load("communities", "item,title", "wine,New name")
    rebuild()

    assert Item.objects.get().title == "New name"


def test_import_hides_a_membership_unless_the_member_chose_to_show_it(town, make_user, load):
    joiner, shower = make_user("joiner"), make_user("shower")
    joining.join(joiner, town["wine"])
    joining.join(shower, town["wine"], hidden=True)
    joining.set_hidden(shower, town["wine"], False)

    load("memberships", "user,item,hidden", *(f"{u.person.key},wine,yes" for u in (joiner, shower)))

    assert [m.person for m in Membership.objects.filter(hidden=True)] == [joiner.person]


def test_an_accent_finds_its_key_however_it_is_encoded(load, rebuild, command):
    load("memberships", "user,item", "zo\u00eb,caf\u00e9", "ann,tea")
    rebuild()

    assert command("related", "cafe\u0301")[1][2] == "tea"
    assert command("recommend", "zoe\u0308")[1][2] == "tea"


def test_command_maps_columns_and_prints_the_summary(command, tmp_path):
    (tmp_path / "joins.csv").write_text("Who;Club;user\nann;wine;x\n")

    options = ["--column", "user=Who", "--column", "item=club"]
    rows = command("import_file", "memberships", tmp_path / "joins.csv", *options)

    assert rows[:2] == [["kind", "created", "updated", "unchanged"], ["memberships", "1", "0", "0"]]
    assert Person.objects.get().key == "ann"


@pytest.mark.parametrize(
    ("kind", "name", "message"),
    [("recipes", "a.csv", "no kind “recipes”"), ("memberships", "b.csv", "Cannot read")],
)
def test_command_explains_a_mistake(command, tmp_path, kind, name, message):
    (tmp_path / "a.csv").write_text("user,item\n")

    with pytest.raises(CommandError, match=message):
        command("import_file", kind, tmp_path / name)
