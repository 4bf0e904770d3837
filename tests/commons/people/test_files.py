import io
from dataclasses import astuple

import pytest
from django.core.management import call_command

from commons.accounts.actions import edit_profile, friends
from recommender.importing.tables import BadFile
from recommender.models import Friendship, Person

PEOPLE = [
    "User ID,Full name,E-mail,Country,Language,Age group,Major,Entry Year",
    '007,Ann Lee,Ann@Example.org,Brazil,"Português; en",25 – 34,=Physics,2019',
    "b,,,NAM,,,,",
    "c,Cy,,USA,,under 12,Law,",
]


def tally(summary, what):
    return astuple(summary.tallies[what])


def test_people_keep_every_column_and_a_second_import_changes_nothing(load, person):
    assert tally(load("people", *PEOPLE), "people") == (3, 0, 0)
    assert (person("007").name, person("007").email) == ("Ann Lee", "ann@example.org")
    assert person("007").attributes == {
        "country": "BR",
        "languages": ["pt", "en"],
        "age_band": "25-34",
        "major": "=Physics",
        "entry_year": "2019",
    }
    assert tally(load("people", *PEOPLE), "people") == (0, 0, 3)
    assert tally(load("people", "user,name,major", "c,,Art"), "people") == (0, 1, 0)
    assert (person("c").name, person("c").attributes["country"]) == ("Cy", "US")


def test_an_export_of_people_rebuilds_them(load, command):
    load("people", *PEOPLE)
    rows = command("export", "people")
    assert rows[0] == [
        "user",
        "name",
        "email",
        "country",
        "languages",
        "age_band",
        "entry_year",
        "major",
    ]
    assert rows[1][-1] == "'=Physics"
    before = list(Person.objects.order_by("key").values("key", "name", "email", "attributes"))
    call_command("export", "people", stdout=(file := io.StringIO()))
    Person.objects.all().delete()
    load("people", file.getvalue())
    assert (
        list(Person.objects.order_by("key").values("key", "name", "email", "attributes")) == before
    )


def test_a_column_that_is_overruled_does_not_become_an_attribute(load, person):
    summary = load("people", "user,name,nick", "a,Secret,Annie", columns={"name": "nick"})
    assert (person("a").name, person("a").attributes) == ("Annie", {})
    assert summary.ignored_columns == ["name"]


def test_an_import_leaves_an_accounts_name_address_and_edits_alone(ada, load):
    lines = "user,name,email,country,age_band", f"{ada.person.key},Real Name,new@x.org,FR,18-24"
    load("people", *lines)
    edit_profile(ada, country="", age_band="25-34")
    assert tally(load("people", *lines), "people") == (0, 0, 1)
    ada.refresh_from_db()
    assert (ada.person.name, ada.email) == ("ada", "ada@example.org")
    assert ada.person.attributes == {"age_band": "25-34"}


@pytest.mark.parametrize("bad", ["b,nobody,", "a,,Law", "b,,Art,x"])
def test_a_bad_file_of_people_changes_nothing(load, bad):
    with pytest.raises(BadFile, match=r"(?i)line 3"):
        load("people", "user,email,major", "a,a@x.org,Art", bad)
    assert not Person.objects.exists()


def test_friends_are_pairs_whichever_way_they_are_written(load, command):
    lines = "user,friend", "b,a", "a,b", "c,a", "c,c"
    dry = load("friends", *lines, dry_run=True)
    assert not Person.objects.exists()
    summary = load("friends", *lines)
    assert tally(summary, "friends") == tally(dry, "friends") == (2, 0, 0)
    assert summary.left_out == {"a person is named as their own friend": 1}
    assert tally(load("friends", *lines), "friends") == (0, 0, 2)
    assert command("export", "friends") == [["user", "friend"], ["a", "b"], ["a", "c"]]


@pytest.mark.parametrize("kind", ["people", "friends"])
def test_a_file_with_only_a_header_imports_nothing(load, kind):
    assert tally(load(kind, "user,friend"), kind) == (0, 0, 0)


@pytest.mark.parametrize("parting", [friends.unfriend, friends.block, friends.decline])
def test_an_import_never_joins_people_who_parted(ada, bob, load, parting):
    lines = "user,friend", f"{ada.person.key},{bob.person.key}"
    if parting is friends.unfriend:
        load("friends", *lines)
    friends.ask(bob, ada.person_id)
    parting(ada, bob.person_id)
    assert tally(load("friends", *lines), "friends") == (0, 0, 1)
    assert not Friendship.objects.current().exists()
