import pytest

from communities.actions import curating, details, joining, refusing
from communities.models import Membership
from recommender.errors import Refused
from recommender.models import Category, Edit
from recommender.serving import curation

JSON = "application/json"
CURATION = "/api/v1/communities/wine/curation/"
AS_BUILT = ["cheese", "opera", "linux", "cellar", "bread", "chess"]


def test_edits_outlast_a_rebuild(town, owner, rebuild, grid, command):
    curating.remove(owner, town["wine"], town["linux"])
    curating.pin(owner, town["wine"], town["chess"])
    rebuild()

    assert grid("wine") == ["chess", "cheese", "opera", "cellar", "bread"]
    assert command("related", "wine")[1][2:] == ["chess", "0", "pinned"]


def test_removed_community_stays_out_under_every_control(town, owner, grid):
    curating.remove(owner, town["wine"], town["cheese"])

    for query in (
        {"measure": "l1"},
        {"dial": 0.9},
        {"filters": {"category": "Food"}},
        {"pins": False},
    ):
        assert "cheese" not in grid("wine", **query)


def test_next_suggestion_takes_the_place_of_a_removed_one(town, owner, grid):
    curating.remove(owner, town["wine"], town["opera"])

    assert grid("wine", limit=2) == ["cheese", "linux"]


def test_moving_a_card_pins_only_what_it_must(town, owner, grid):
    curating.move(owner, town["wine"], town["bread"], 1)
    assert grid("wine", source="pinned") == ["cheese", "bread"]

    curating.move(owner, town["wine"], town["cheese"], 2)
    assert grid("wine") == ["bread", "opera", "cheese", "linux", "cellar", "chess"]


def test_pins_obey_the_viewers_filters(town, owner, grid):
    curating.pin(owner, town["wine"], town["chess"])

    assert grid("wine", filters={"category": "Food"}) == ["cheese", "bread"]


def test_owners_measure_holds_until_the_viewer_chooses(town, owner, grid):
    curating.choose_method(owner, town["wine"], "l2", 1.0)

    assert grid("wine")[0] == "linux"
    assert grid("wine", measure="l2")[0] == grid("wine", dial=0.5)[0] == "cheese"


def test_grid_that_is_off_is_empty_everywhere(town, owner, client, command):
    curating.pin(owner, town["wine"], town["chess"])
    curating.switch(owner, town["wine"], off=True)

    assert command("related", "wine")[1:] == []
    for path in ("/c/wine/", "/c/wine/compare/", "/c/wine/?measure=l1"):
        assert "switched off" in client.get(path).text
        assert "Chess Club" not in client.get(path).text


def test_undo_walks_back_one_edit_at_a_time(town, owner, grid):
    wine = town["wine"]
    curating.pin(owner, wine, town["chess"])
    curating.remove(owner, wine, town["chess"])
    pinning, removal = Edit.objects.order_by("pk")
    with pytest.raises(Refused, match="latest"):
        curating.undo(owner, wine, pinning.pk)

    for _double_click in range(2):
        curating.undo(owner, wine, removal.pk)
    assert grid("wine")[0] == "chess"

    curating.undo(owner, wine, pinning.pk)
    assert (grid("wine"), curation.last_edit(wine)) == (AS_BUILT, None)


def test_history_says_who_did_what_once(town, owner, signed_in):
    client = signed_in(owner)
    for _double_click in range(2):
        client.post("/c/wine/curate/remove/", {"related": "linux"})

    (entry,) = client.get(f"{CURATION}edits/").json()["results"]

    assert (entry["text"], entry["person"]) == ("Removed Linux Users", owner.person_id)
    assert "Removed Linux Users" in client.get("/c/wine/manage/edits/").text


def test_pinned_community_that_goes_private_vanishes_and_can_return(
    town, owner, staff, signed_in, grid
):
    client = signed_in(owner)
    curating.pin(owner, town["wine"], town["chess"])
    details.edit(staff, town["chess"], visibility="private")

    assert "chess" not in grid("wine")
    for path in (CURATION, f"{CURATION}edits/", "/c/wine/curate/", "/c/wine/manage/edits/"):
        assert "chess" not in client.get(path).text.lower()

    client.put(CURATION, {"pinned": ["bread"], "removed": []}, JSON)
    details.edit(staff, town["chess"], visibility="public")
    assert grid("wine", source="pinned") == ["bread", "chess"]


def test_own_private_community_cannot_be_pinned(town, owner):
    with pytest.raises(Refused, match="appears in no grid"):
        curating.pin(owner, town["wine"], details.create(owner, "Secret", visibility="private"))


def test_put_replaces_both_lists(town, owner, signed_in, grid):
    client, lists = signed_in(owner), {"pinned": ["bread", "chess"], "removed": ["cheese"]}

    assert client.put(CURATION, lists, JSON).json() == client.get(CURATION).json() == lists
    assert grid("wine", limit=3) == ["bread", "chess", "opera"]


@pytest.mark.parametrize(
    "lists",
    [
        {"pinned": ["bread"]},
        {"pinned": ["bread", "beer"], "removed": []},
        {"pinned": ["bread"], "removed": ["bread"]},
        {"pinned": ["wine"], "removed": []},
        {"pinned": [], "removed": ["wine"]},
    ],
)
def test_bad_lists_change_nothing(town, owner, signed_in, grid, lists):
    assert signed_in(owner).put(CURATION, lists, JSON).status_code == 400
    assert grid("wine") == AS_BUILT


@pytest.mark.parametrize("role", ["member", "moderator", "former moderator", "staff", "stranger"])
def test_only_owners_moderators_and_staff_can_curate(town, make_user, signed_in, grid, role):
    user = make_user("someone", is_staff=role == "staff")
    if role not in ("staff", "stranger"):
        joining.join(user, town["wine"])
    if "moderator" in role:
        user.person.memberships.update(role=Membership.Role.MODERATOR)
    if "former" in role:
        joining.leave(user, town["wine"])
    client, allowed = signed_in(user), role in ("moderator", "staff")

    responses = [
        client.get("/c/wine/curate/"),
        client.get("/c/wine/manage/"),
        client.get(CURATION),
        client.put(CURATION, {"pinned": ["chess"], "removed": []}, JSON),
        client.put(f"{CURATION}method/", {"measure": "idf"}, JSON),
        client.put("/api/v1/communities/wine/refusals/", {"everywhere": True}, JSON),
        client.post("/c/wine/curate/move/", {"related": "bread", "position": 0}),
        client.post("/c/wine/curate/remove/", {"related": "cheese"}),
    ]

    assert {response.status_code == 403 for response in responses} == {not allowed}
    assert (grid("wine") != AS_BUILT) == ("wine" not in grid("opera")) == allowed


@pytest.mark.parametrize(
    ("refused", "left"),
    [("cheese", {"opera", "bread"}), ("Food", {"opera"}), (None, set())],
)
def test_community_can_refuse_one_grid_a_category_or_all(town, owner, staff, grid, refused, left):
    curating.pin(staff, town["cheese"], town["wine"])
    of = town.get(refused) or Category.objects.filter(name=refused).first()

    refusing.set_refusal(owner, town["wine"], of, refused=True)
    assert {key for key in ("cheese", "opera", "bread") if "wine" in grid(key)} == left

    refusing.set_refusal(owner, town["wine"], of, refused=False)
    assert grid("cheese")[0] == "wine"


def test_community_that_refuses_cannot_be_pinned(town, owner, staff):
    refusing.set_refusal(owner, town["wine"], town["linux"], refused=True)

    with pytest.raises(Refused, match="Wine Tasting does not want to be listed here"):
        curating.pin(staff, town["linux"], town["wine"])


def test_refusals_are_the_same_by_page_and_endpoint(town, owner, signed_in):
    client, path = signed_in(owner), "/api/v1/communities/wine/refusals/"
    client.post("/c/wine/manage/refuse/", {"category": "tech"})
    client.post("/c/wine/manage/refuse/", {"related": "opera"})
    refusals = {"everywhere": False, "categories": ["Tech"], "communities": ["opera"]}
    assert client.get(path).json() == refusals

    replaced = client.put(path, {"communities": ["chess"]}, JSON).json()

    assert replaced == {"everywhere": False, "categories": [], "communities": ["chess"]}
