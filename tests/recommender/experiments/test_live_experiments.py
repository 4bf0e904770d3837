import sqlite3
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from commons.accounts.actions.own_data import delete_account
from communities.actions.joining import join, leave
from recommender.builds.actions import rebuild_and_wait
from recommender.errors import Forbidden, Refused
from recommender.experiments import actions, upkeep
from recommender.experiments.results import results
from recommender.importing.actions import import_file
from recommender.models import Click, Experiment, Impression, Viewer
from recommender.people.identity import ids_of
from recommender.serving import Query, attribution, buffer, curation, recommend, tokens

STAFF = Viewer(None, is_staff=True)


def start(*arms, catalogue="communities", **options):
    return actions.start(STAFF, catalogue, arms, **options)


def seen_by(person, *items, **query):
    subjects = {"items": items} if items else {"people": [person]}
    visitor = attribution.visitor_for(person)
    return recommend(Query("communities", Viewer(person), visitor=visitor, **subjects, **query))[0]


def cards(person, *items, **query):
    return {card.item["key"]: card for card in seen_by(person, *items, **query).cards}


def mark(card):
    return tokens.read(card.token).mark


def click(person, card, joined=False):
    attribution.count_click(card.token, card.item["id"], attribution.visitor_for(person), joined)


def found(experiment):
    buffer.flush()
    return results(actions.find(STAFF, experiment.pk))


def decide(experiment, winner):
    """Forty members of wine join from a card of that arm."""
    for person in range(1000, 1040):
        card = next(c for c in cards(person, "wine").values() if mark(c).arm == winner)
        marked = mark(card)._replace(in_base=True)
        showing = tokens.new_list(1, attribution.visitor_for(person))
        (card.token,) = tokens.for_cards(showing, 0, [card.item["id"]], [marked])
        click(person, card, joined=True)
    buffer.flush()


def test_members_convert_at_54_and_others_at_17_percent(town, load):
    keys = [f"n{n}" for n in range(210)]
    joins = [f"{key},wine" for key in keys[:105]] + [f"{key},cheese" for key in keys[100:110]]
    load("memberships", "user,item", *joins, *(f"{key},bread" for key in keys))
    experiment = start("l1", "l2")
    for n, person in enumerate(ids_of("site", keys)):
        click(person, cards(person, "wine")["cheese"], joined=n < 54 or 110 <= n < 127)

    table = found(experiment)
    assert (table.members, table.non_members) == ((5, 54, 46), (5, 17, 83))
    assert (table.members.conversion, table.non_members.conversion) == (0.54, 0.17)
    assert sum(map(sum, table.joins.wins)) == 54


def test_reloads_replays_crawlers_and_rejoining_count_once(town, member, signed_in, make_user):
    experiment, client = start("l1", "logodds"), signed_in(member)
    join(member, town["wine"])
    for turn, base in enumerate(["wine", "wine", "cheese"]):
        shown = client.get(f"/c/{base}/").context["cards"]
        token = next(card["token"] for card in shown if card["key"] == "linux")
        client.get("/c/linux/", {"via": token}, headers={"User-Agent": "Googlebot/2.1"})
        join(make_user(f"other{turn}"), town["linux"], token)
        join(member, town["linux"], token)
        leave(member, town["linux"])

    table = found(experiment)
    assert (table.views, table.members, table.non_members) == (2, (0, 1, 0), (0, 0, 1))
    assert sum(arm.joins for arm in table.arms) == 1


def test_a_hidden_membership_counts_only_as_a_click(town, member):
    experiment = start("l1", "l2")
    join(member, town["linux"], cards(member.person_id, "wine")["linux"].token, hidden=True)
    assert found(experiment).non_members == (0, 0, 1)


def test_owners_choices_hold_and_only_drafted_cards_earn_credit(town, owner):
    start("l1", "workflow:related-items")
    wanted = curation.Curated([town["chess"].pk], [town["opera"].pk])
    curation.change(town["wine"], wanted, by=owner.person, action="pin")

    shown = cards(1000, "wine")
    assert next(iter(shown)) == "chess"
    assert "opera" not in shown
    assert {key for key, card in shown.items() if mark(card).arm >= 0} == {"cheese", "linux"}


def test_who_is_left_out(town, owner, make_user):
    start("l1", "l2", newcomers_only=True)
    new = make_user("new").person_id
    curation.change(town["cheese"], curation.Curated([], [], "idf"), by=owner.person, action="pin")

    assert mark(cards(new, "wine")["linux"])
    assert not mark(cards(owner.person_id, "wine")["linux"])
    assert not mark(cards(new, "wine", measure="l2")["linux"])
    assert not mark(cards(new, "cheese")["linux"])


def test_a_token_neither_shows_its_arm_nor_survives_a_change(town):
    start("l1", "l2")
    one, other = (cards(1000, "wine")["cheese"].token.split(".") for _ in range(2))
    assert tokens.read(".".join(one)).mark == tokens.read(".".join(other)).mark
    assert one[6] != other[6]
    assert tokens.read(".".join([*one[:6], other[6], one[7]])) is None


@pytest.mark.parametrize("kind", ["interleaved", "position"])
def test_paging_neither_repeats_nor_skips(town, grid, kind):
    start("l1", "logodds", kind=kind)
    for person in range(1000, 1006):
        keys, offset = [], 0
        while offset is not None:
            page = seen_by(person, "wine", limit=2, offset=offset, draws_variants=True)
            keys, offset = keys + [card.item["key"] for card in page.cards], page.next_offset
        assert sorted(keys) == sorted(grid("wine"))


def test_position_is_recorded_by_variant(town):
    experiment = start(kind="position")
    for person in range(1000, 1030):
        page = seen_by(person, "wine", draws_variants=True)
        click(person, page.cards[1])

    one_row = found(experiment).arms[0]
    assert one_row.views > 0
    assert (one_row.shown_at, one_row.clicks_at) == ([one_row.views] * 3, [0, one_row.views, 0])
    assert seen_by(1000, "wine").variant is None


def test_personal_lists_interleave_a_model_and_a_workflow(city, member):
    start("ease", "workflow:similar-content", surface="personal")
    join(member, city["jazz0"])

    first = cards(member.person_id, limit=4)
    later = cards(member.person_id, limit=4, seen=[card.item["id"] for card in first.values()])
    assert sorted(mark(card).arm for card in first.values()) == [0, 0, 1, 1]
    assert len({*first, *later, "jazz0"}) == 9
    assert not any(map(mark, cards(member.person_id, method="als").values()))

    Experiment.objects.update(stopped=timezone.now(), adopted="popular")
    assert [*cards(member.person_id)] == [*cards(member.person_id, method="popular")]


def test_a_personal_winner_also_ranks_for_the_command_and_for_strangers(city, command):
    def listed(*options):
        return command("recommend", "jazz-fan0", *options)

    usual = listed()
    start("ease", "popular", surface="personal")
    Experiment.objects.update(stopped=timezone.now(), adopted="popular")

    assert listed() == listed("--method=popular") != usual
    assert listed("--method=auto") == usual
    assert seen_by(0).replaced


def test_link_measures_are_interleaved_and_can_win(load, rebuild, grid):
    links = [f"c{a},c{(a + step) % 12}" for a in range(12) for step in (1, 2, 5)]
    load("communities", "item,title", *(f"c{n},Club {n}" for n in range(12)))
    load("links", "source,target", *links)
    rebuild("related", "links")
    start("svd", "links")

    shown = cards(1000, "c0")
    credited = {key: mark(card).arm for key, card in shown.items() if mark(card).arm >= 0}
    assert (len(credited), {*credited.values()}) == (3, {0, 1})
    assert {key for key, arm in credited.items() if arm == 1} <= {"c1", "c2", "c5"}
    Experiment.objects.update(stopped=timezone.now(), adopted="links")
    assert {*grid("c0", source="computed")} == {"c1", "c2", "c5"}


def test_the_winner_becomes_the_default_until_that_is_undone(town, grid, owner):
    experiment = start("l2", "logodds")
    with pytest.raises(Refused, match="verdict"):
        actions.make_default(STAFF, experiment.pk)
    decide(experiment, 1)

    assert actions.make_default(STAFF, experiment.pk).stopped
    assert grid("wine")[0] == "linux"
    curation.change(town["wine"], curation.Curated([], [], "l2"), by=owner.person, action="pin")
    assert grid("wine")[0] == "cheese"
    curation.change(town["wine"], curation.Curated([], []), by=owner.person, action="pin")
    actions.undo_default(STAFF, experiment.pk)
    assert grid("wine")[0] == "cheese"


def test_a_page_outlives_its_default_workflow(town, grid):
    before = grid("wine")
    start("l1", "l2")
    Experiment.objects.update(stopped=timezone.now(), adopted="workflow:withdrawn")
    assert grid("wine") == before


def test_rolling_up_empties_the_tables_and_keeps_the_results(town):
    experiment = start("l2", "logodds")
    decide(experiment, 0)
    before = found(experiment)
    Impression.objects.update(day=F("day") - 2)
    Experiment.objects.update(stopped=timezone.now() - timedelta(days=31))

    upkeep.roll_up()
    assert not Impression.objects.exists()
    assert not Click.objects.exists()
    assert found(experiment) == before
    assert before.joins.winner == "l2"


def test_erasure_removes_a_persons_rows(town, member):
    experiment = start("l1", "l2")
    click(member.person_id, cards(member.person_id, "wine")["cheese"])
    assert found(experiment).people == 1

    delete_account(member)
    assert not Impression.objects.exists()
    assert not Click.objects.exists()


def test_a_page_outside_the_experiment_pays_no_query_for_it(town):
    def queries():
        with CaptureQueriesContext(connection) as made:
            cards(1000, "wine", measure="l1")
        return len(made)

    queries()
    before = queries()
    start("l1", "l2")
    assert queries() == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one write lock.")
@pytest.mark.django_db(transaction=True)
def test_a_page_in_an_experiment_loads_under_the_write_lock(town, member, signed_in):
    experiment, client = start("l1", "l2"), signed_in(member)
    other = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
    connection.cursor().execute("PRAGMA busy_timeout = 0")
    other.execute("BEGIN IMMEDIATE")
    try:
        card = client.get("/c/wine/").context["cards"][0]
        assert client.get(card["url"], {"via": card["token"]}).status_code == 200
        buffer.flush()
    finally:
        other.close()
        connection.close()
    assert found(experiment).non_members == (0, 0, 1)


def test_another_catalogue_takes_part_through_its_key(command):
    lines = ["user,item", *(f"p{p},i{i}" for p in range(4) for i in range(3)), "ann,i0"]
    import_file("shop", "interactions", "\n".join(lines).encode())
    rebuild_and_wait("shop", ["related"])
    experiment, api = start("l1", "l2", catalogue="shop"), "/api/v1/catalogues/shop"
    key = command("api_key", "k", "--catalogue", "shop")[0][0]
    client = Client(headers={"Authorization": f"Api-Key {key}"})

    card = client.get(f"{api}/related/?item=i0&user=ann").json()["results"][0]
    client.post(f"{api}/clicks/", {"token": card["token"], "joined": True}, "application/json")
    assert found(experiment).members == (0, 1, 0)


def test_the_api_is_for_staff_and_refuses_what_cannot_run(town, staff, member, signed_in):
    def post(client, path="", **body):
        body = {"catalogue": "communities", "arms": ["l1", "l2"]} | body
        return client.post(f"/api/v1/experiments/{path}", body, "application/json")

    client = signed_in(staff)
    assert post(signed_in(member)).status_code == 403
    for wrong in ({"arms": ["l1", "l1"]}, {"arms": ["l1", "als"]}, {"kind": "x"}, {"name": "\0"}):
        assert post(client, **wrong).status_code == 400
    pk = post(client).json()["id"]
    assert post(client).json()["id"] == pk
    assert post(client, kind="size").status_code == 400
    assert client.get(f"/api/v1/experiments/{pk}/results/").json()["simulated"] is False
    assert client.get(f"/api/v1/experiments/{10**30}/").status_code == 404
    assert post(client, f"{pk}/stop/").json()["stopped"]
    with pytest.raises(Forbidden):
        actions.undo_default(Viewer.of(member), pk)
