import random

import pytest
from django.core.management import CommandError

from recommender.builds import jobs
from recommender.experiments.simulation import one_run
from recommender.experiments.tastes import Taste
from recommender.models import Click, Experiment


def winners(tastes, outcome):
    return sum(bool(one_run(tastes, 150, str(seed))["verdicts"][outcome]) for seed in range(200))


def test_a_method_seldom_beats_itself_though_every_vote_is_checked():
    chance, same = random.Random(0), [[*range(1, 13)]] * 2
    tastes = [Taste(99, same, (), chance.sample(range(1, 13), 2)) for _ in range(100)]
    assert winners(tastes, "joins") <= 16


@pytest.mark.parametrize("other", [[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1], [2, 30, 31]])
def test_random_clicks_seldom_make_a_winner_even_of_a_longer_list(other, monkeypatch):
    monkeypatch.setattr("recommender.experiments.simulation.CURIOSITY", 0.2)
    assert winners([Taste(99, [[*range(1, 13)], other], (), ())], "clicks") <= 16


def test_the_method_that_knows_peoples_tastes_wins_and_no_real_table_changes(city, command):
    arguments = ("simulate_experiment", "popular", "item-knn", "--visitors=500", "--runs=2")
    header, *rows = command(*arguments)

    assert header == ["run", "wins_a", "wins_b", "e_value", "winner"]
    assert [(row[0], row[4]) for row in rows] == [("1", "item-knn"), ("2", "item-knn")]
    assert command(*arguments)[1:] == rows
    assert not Experiment.objects.exists()
    assert not Click.objects.exists()


def test_lists_are_not_built_from_what_visitors_are_going_to_join(load, command):
    """Every two clubs share exactly two people, so a held-out join breaks the link to its club."""
    pairs = [(a, b, n) for a in range(10) for b in range(a) for n in range(2)]
    load("memberships", "user,item", *(f"p{p[0]}{p[1]}{p[2]},c{c}" for p in pairs for c in p[:2]))
    assert command("simulate_experiment", "l2", "l1", "--runs=1")[1][1:3] == ["0", "0"]


@pytest.mark.parametrize(
    "arguments", ["l2 als", "l2 none", "l2 l1", "l2 l1 --seed=-1", "l2 l1 --visitors=999999999"]
)
def test_what_cannot_be_simulated_is_refused(command, arguments):
    with pytest.raises(CommandError):
        command("simulate_experiment", *arguments.split())


def test_a_stored_simulation_is_labelled_as_one(city, staff, signed_in):
    client, asked = signed_in(staff), {"catalogue": "communities", "methods": ["l2", "l1"]}
    job = client.post("/api/v1/simulations/", asked | {"visitors": 50}, "application/json").json()
    jobs.run(job["id"])

    found = client.get(f"/api/v1/simulations/{job['id']}/").json()["found"]
    assert (len(found["runs"]), found["results"]["simulated"]) == (10, True)
    assert client.get("/api/v1/experiments/").json() == []
