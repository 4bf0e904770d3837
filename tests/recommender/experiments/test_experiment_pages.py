import csv
import re

import pytest
from django.utils.html import strip_tags

from recommender.builds import jobs
from recommender.models import Click, Experiment, Impression, Job

START = {"catalogue": "communities", "surface": "related"}


@pytest.fixture
def desk(town, staff, signed_in):
    return signed_in(staff)


@pytest.fixture
def start(desk):
    def submit(**form):
        return desk.post("/staff/experiments/start/", START | form).url

    return submit


def add_clicks(visitors, joined=False, **fields):
    usual = {"place_id": 1, "item_id": 2, "position": 0, "arm": 0, "rival": 1, "higher": -1}
    usual |= {"experiment": Experiment.objects.get(), "in_base": True, "in_target": False}
    Click.objects.bulk_create(
        Click(visitor=visitor, joined=joined, **usual | fields) for visitor in visitors
    )


def words(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def figures(response):
    return {tuple(row[:4]): row[4] for row in csv.reader(response.text.splitlines())}


def test_winner_is_shown_exported_and_made_the_default(desk, start, grid):
    assert 'value="logodds"' in desk.get("/staff/experiments/new/").text
    page = start(arm=["l2", "logodds"], newcomers_only="on")
    assert "the default" not in words(desk.get(page))
    assert "already has an experiment" in words(desk.get("/staff/experiments/new/"))
    add_clicks(range(70), joined=True, arm=1, rival=0)
    add_clicks(range(70, 100), joined=True)
    add_clicks(range(100, 125))

    shown, file = words(desk.get(page)), figures(desk.get(f"{page}csv/"))

    assert "Newcomers only" in shown
    assert "logodds > is significantly better than l2" in shown.replace("&gt;", ">")
    assert "logodds 70 – 30 ✓ l2 30 – 70" in shown
    assert "logodds wins · E = 40.4" in shown
    assert "Members 0 100 25 Non-members 0 0 0" in shown
    assert file["real", "outcomes", "members", "conversion"] == "0.8"
    assert file["real", "clicks_wins", "l2", "logodds"] == "55"

    desk.post(f"{page}default/")
    assert grid("wine")[0] == "linux"
    desk.post(f"{page}default/undo/")
    assert grid("wine")[0] == "cheese"


def test_heat_map_gives_each_positions_share_and_its_test(desk, start):
    page = start(kind="position")
    where = {"experiment": Experiment.objects.get(), "place_id": 1, "day": 1, "offset": 0}
    Impression.objects.bulk_create(
        Impression(visitor=visitor, arm=0, cards=3, **where) for visitor in range(100)
    )
    for position, clicks in enumerate([30, 20, 10]):
        add_clicks(range(clicks), position=position, item_id=position, rival=-1)

    shown = words(desk.get(page))

    # 20 are expected in each: (100 + 0 + 100) / 20 = 10, and p = exp(-10 / 2).
    assert "30.0% 30 clicks 20.0% 20 clicks 10.0% 10 clicks" in shown
    assert "Significant χ²(2) = 10.0, p = 0.007" in shown
    assert "assume one look" in shown
    assert figures(desk.get(f"{page}csv/"))["real", "chi_squared", "1", "statistic"] == "10"


def test_one_keen_person_cannot_make_a_layout_win(desk, start):
    page = start(kind="size")
    add_clicks(range(15), arm=0, rival=-1)
    add_clicks(range(100, 125), arm=1, rival=-1)
    for item in range(10, 110):
        add_clicks([0], item_id=item, arm=0, rival=-1)

    # 20 people are expected in each: (25 + 25) / 20.
    found = figures(desk.get(f"{page}csv/"))
    assert found["real", "chi_squared", "between_variants", "statistic"] == "2.5"
    assert "Small cards 15 " in words(desk.get(page))
    api = desk.get(f"/api/v1/experiments/{Experiment.objects.get().pk}/results/").json()
    assert (api["clickers"], api["layout_test"]["statistic"]) == ([15, 25], 2.5)


@pytest.mark.parametrize(
    ("kind", "drawn"), [("position", "[123]"), ("size", "small|large"), ("picture", "picture|none")]
)
def test_grid_draws_a_layout_only_while_it_is_tested(desk, start, member, signed_in, kind, drawn):
    page, visitor = start(kind=kind), signed_in(member)
    assert re.search(f'tile-grid" data-{kind}="({drawn})"', visitor.get("/c/wine/").text)

    desk.post(f"{page}stop/")
    assert f"data-{kind}" not in visitor.get("/c/wine/").text


def test_simulation_says_so_in_every_section_and_row(db, load, rebuild, staff, signed_in):
    joins = (f"p{p},c{(p + step) % 12}" for p in range(120) for step in range(5))
    load("memberships", "user,item", *joins)
    desk, form = signed_in(staff), {"catalogue": "communities", "method": ["l2", "l1"]}
    for visitors in ("many", "0", "9" * 30):
        desk.post("/staff/experiments/simulate/", form | {"visitors": visitors})
    assert not Job.objects.filter(kind="simulation").exists()

    page = desk.post("/staff/experiments/simulate/", form | {"visitors": 50}).url
    assert "Simulating visitors" in words(desk.get(page))
    jobs.run(Job.objects.get(kind="simulation").pk)

    shown = words(desk.get(page))
    for heading in ("l2, l1", "Joins", "All clicks", "What became of the clicks", "By method"):
        assert f"{heading} Simulated" in shown
    assert {key[0] for key in figures(desk.get(f"{page}csv/"))} == {"data", "simulated"}
    assert "10 runs of 50 visitors" in words(desk.get("/staff/experiments/"))


def test_members_cannot_see_experiments(start, member, signed_in):
    page, client = start(arm=["l2", "l1"]), signed_in(member)

    for path in ("/staff/experiments/", "/staff/experiments/new/", page, f"{page}csv/"):
        assert client.get(path).status_code == 403
