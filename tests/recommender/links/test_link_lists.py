from io import StringIO

import pytest
from django.core.management import call_command

from communities.actions import curating, refusing
from communities.domain import DOMAIN
from communities.models import Community, Suggestion
from courses.domain import DOMAIN as COURSES
from recommender.builds.actions import rebuild_and_wait
from recommender.builds.link_signals import links_among
from recommender.builds.links import links_part
from recommender.builds.schedule import due_parts
from recommender.builds.training import listed_ids
from recommender.errors import Forbidden, Refused, Unknown
from recommender.importing.actions import import_file
from recommender.links.actions import add_link, remove_link
from recommender.models import ANONYMOUS, Category, Item, Link, Viewer
from recommender.people.moving import move_signals
from recommender.people.suspension import AFTER_SUSPENSION
from recommender.serving import Query, recommend

FILMS = b"source,target\nbrazil,alien\nbrazil,dune\ndune,brazil\ncube,alien\nup,cars\nup,up\n"


def counted(domain=DOMAIN):
    ids, keys = listed_ids(domain), dict(Item.objects.values_list("pk", "key"))
    pairs = zip(*links_among(domain, ids).nonzero(), strict=True)
    return {f"{keys[ids[source]]}>{keys[ids[target]]}" for source, target in pairs}


def reasons(key, source="computed", **query):
    (listing,) = recommend(Query("films", ANONYMOUS, [key], **query))
    return {card.item["key"]: card.reason for card in listing.cards if card.source == source}


@pytest.fixture
def films(db):
    import_file("films", "links", FILMS)
    rebuild_and_wait("films", ["related", "links"])


def test_links_are_exported_as_they_came_and_count_once(films, command):
    assert import_file("films", "links", FILMS).tallies["links"].unchanged == 6
    header, *rows = command("export", "links", "--catalogue", "films")
    assert [header, *rows] == [header, *sorted(r.split(",") for r in FILMS.decode().split()[1:])]


def test_a_catalogue_with_only_links_is_served_from_them_with_true_reasons(films):
    assert list(reasons("brazil", measure="links").items()) == [
        ("dune", "Linked both ways"),
        ("alien", "Linked from here"),
    ]
    assert reasons("brazil") == reasons("brazil", measure="svd")
    assert reasons("brazil")["cube"] == "1 link in common"
    assert reasons("cars") == {"up": "Links here"}
    assert reasons("brazil", measure="l2") == {}


def test_a_catalogue_with_only_self_links_is_told_why_it_gets_fallbacks(db):
    import_file("films", "links", b"source,target\nup,up\ncars,cars\n")
    rebuild_and_wait("films", ["related", "links"])
    notes = StringIO()
    call_command("related", "up", "--catalogue", "films", stdout=StringIO(), stderr=notes)
    assert "No links between two different items" in notes.getvalue()


def test_the_first_interaction_does_not_cost_items_their_neighbours(films):
    import_file("films", "interactions", b"user,item\nann,up\n")
    rebuild_and_wait("films", ["related"])
    assert next(iter(reasons("cars", "fallback").items())) == ("up", "Links here")


def test_the_builds_page_shows_what_was_chosen(films, staff, signed_in):
    page = signed_in(staff).get("/staff/builds/?catalogue=films").text
    assert "6 items, 5 links" in page
    assert "direction either" in page


def test_the_part_and_the_menu_come_with_the_first_link(town, owner, client, rebuild, grid):
    assert "links" not in due_parts(DOMAIN.catalogue())
    assert 'value="svd"' not in client.get(town["wine"].get_absolute_url()).text
    curating.pin(owner, town["wine"], town["bread"])
    assert "links" in due_parts(DOMAIN.catalogue())
    rebuild("related", "links")
    assert 'value="svd"' in client.get(town["wine"].get_absolute_url()).text
    assert grid("bread", source="computed", measure="svd") == ["wine"]

    Community.objects.filter(key="wine").update(visibility="private")
    assert "wine" not in grid("bread", measure="svd")
    rebuild("links")
    assert links_part("communities") is None


def test_what_owners_removed_or_refuse_does_not_count(town, owner, member, load):
    load("links", "source,target", "wine,chess", "cheese,wine", "opera,wine", "linux,wine")
    for key, state in ("bread", "accepted"), ("opera", "waiting"):
        town["wine"].suggestions.create(related=town[key], person=member.person, state=state)
    assert counted() == {"wine>chess", "cheese>wine", "opera>wine", "linux>wine", "wine>bread"}
    curating.remove(owner, town["wine"], town["chess"])
    for refused in town["opera"], Category.objects.get(key="food"):
        refusing.set_refusal(owner, town["wine"], refused, refused=True)
    assert counted() == {"linux>wine", "wine>bread"}
    refusing.set_refusal(owner, town["wine"], None, refused=True)
    Suggestion.objects.update(state="declined")
    assert counted() == set()


def test_a_prerequisite_leads_to_the_course_that_needs_it(db):
    rows = "code,title,prerequisites\nCS 101,One,\nCS 201,Two,CS 101 and CS 999\n"
    import_file("courses", "courses", rows.encode())
    assert counted(COURSES) == {"CS 101>CS 201"}


def test_a_person_adds_and_removes_only_their_own_link(town, member, owner):
    mia, pair = Viewer.of(member), (DOMAIN, town["wine"], town["chess"])
    assert add_link(mia, *pair) == add_link(mia, *pair)
    remove_link(Viewer.of(owner), *pair)
    assert Link.objects.get().person == member.person
    remove_link(mia, *pair)
    assert not Link.objects.exists()
    with pytest.raises(Forbidden):
        add_link(ANONYMOUS, *pair)
    with pytest.raises(Refused):
        add_link(mia, DOMAIN, town["wine"], town["wine"])
    Community.objects.filter(key="chess").update(visibility="private")
    with pytest.raises(Unknown):
        add_link(mia, *pair)


def test_a_link_counts_while_enough_people_in_good_standing_state_it(town, make_user, load):
    load("links", "source,target", "opera,wine")
    for number in range(DOMAIN.min_raters):
        user = make_user(f"fan{number}")
        add_link(Viewer.of(user), DOMAIN, town["wine"], town["chess"])
    assert counted() == {"opera>wine", "wine>chess"}
    user.person.suspended = True
    user.person.save()
    for update in AFTER_SUSPENSION:
        update([user.person_id], True)
    assert counted() == {"opera>wine"}
    assert DOMAIN.catalogue().builds.filter(trigger="privacy", parts__name="links").exists()


def test_links_follow_a_merge_without_repeating(town, load):
    pairs = "cellar,wine", "cellar,chess", "wine,chess", "opera,cellar", "cellar,bread"
    load("links", "source,target", *pairs)
    move_signals(town["cellar"], town["wine"])
    assert counted() == {"wine>chess", "opera>wine", "wine>bread"}
    assert Link.objects.count() == 3
