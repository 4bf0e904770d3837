import pytest

from communities.actions import curating, details, joining, suggesting
from communities.models import Suggestion
from recommender.errors import Forbidden, Refused, Unknown

SUGGESTIONS = "/api/v1/communities/wine/suggestions/"


@pytest.fixture
def suggestion(town, owner, member):
    joining.join(member, town["wine"])
    return suggesting.suggest(member, town["wine"], town["chess"], "We play over a glass.")


def test_accepted_suggestion_is_pinned_and_both_sides_hear(
    suggestion, owner, member, signed_in, grid
):
    client = signed_in(owner)
    assert "mia suggested" in client.get("/notifications/").text
    assert "We play over a glass." in client.get("/c/wine/manage/suggestions/").text

    client.post(f"/c/wine/manage/suggestions/{suggestion.pk}/accept/")

    assert grid("wine", source="pinned") == ["chess"]
    assert "was accepted" in signed_in(member).get("/notifications/").text


def test_declined_suggestion_cannot_be_made_again(suggestion, town, owner, member, signed_in, grid):
    signed_in(owner).post(f"{SUGGESTIONS}{suggestion.pk}/decline/")

    again = signed_in(member).post(SUGGESTIONS, {"related": "chess"}, "application/json").json()

    assert (again["answer"], Suggestion.objects.count()) == ("declined", 1)
    assert grid("wine", source="pinned") == []


def test_only_members_suggest_and_only_managers_answer(suggestion, town, member, make_user):
    with pytest.raises(Forbidden):
        suggesting.suggest(make_user("stranger"), town["wine"], town["bread"])
    with pytest.raises(Forbidden):
        suggesting.answer(member, town["wine"], suggestion.pk, accept=True)


def test_suggestion_cannot_be_answered_from_another_community(suggestion, member):
    with pytest.raises(Unknown):
        suggesting.answer(member, details.create(member, "Mine"), suggestion.pk, accept=False)


def test_member_sees_only_their_own_suggestions(suggestion, make_user, owner, signed_in):
    counts = [signed_in(user).get(SUGGESTIONS).json()["count"] for user in (make_user("x"), owner)]

    assert counts == [0, 1]


def test_suggestion_of_what_went_private_leaves_the_queue(suggestion, town, staff):
    details.edit(staff, town["chess"], visibility="private")

    assert not suggesting.waiting(town["wine"]).exists()


def test_one_member_cannot_flood_the_queue(suggestion, town, member):
    for key in ("cheese", "opera", "linux", "bread"):
        suggesting.suggest(member, town["wine"], town[key])

    with pytest.raises(Refused, match="5 suggestions waiting"):
        suggesting.suggest(member, town["wine"], town["cellar"])


def test_what_is_pinned_already_is_not_offered(suggestion, town, owner, member, signed_in):
    curating.pin(owner, town["wine"], town["cheese"])

    page = signed_in(member).get("/c/wine/suggest/?q=che").text

    assert 'name="related" value="chess"' in page
    assert 'name="related" value="cheese"' not in page
