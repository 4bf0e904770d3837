import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

JSON = "application/json"
WINE = "/api/v1/communities/wine/"


def test_visitor_reads_a_community(town, client):
    wine = client.get(WINE).json()

    assert {"item": "wine", "url": "/c/wine/", "visibility": "public"}.items() <= wine.items()
    assert (wine["title"], wine["members"], wine["categories"]) == ("Wine Tasting", 10, ["Food"])


def test_list_takes_the_filters_of_the_page(town, client):
    found = client.get("/api/v1/communities/", {"category": "food", "order": "smallest"}).json()

    assert [community["item"] for community in found["results"]] == ["bread", "cheese", "wine"]


def test_patch_changes_only_what_it_names(town, owner, signed_in):
    wine = signed_in(owner).patch(WINE, {"language": "French"}, JSON).json()

    assert (wine["language"], wine["title"], wine["categories"]) == ("fr", "Wine Tasting", ["Food"])


def test_only_an_owner_can_patch(town, member, signed_in, client):
    for outsider in (client, signed_in(member)):
        assert outsider.patch(WINE, {"title": "Mine"}, JSON).status_code in (401, 403)

    assert client.get(WINE).json()["title"] == "Wine Tasting"


def test_private_community_is_unknown_to_outsiders(town, owner, signed_in, client):
    signed_in(owner).patch(WINE, {"visibility": "private"}, JSON)

    assert client.get(WINE).json() == client.get("/api/v1/communities/none/").json()
    assert "Wine Tasting" not in client.get("/api/v1/communities/").text
    assert signed_in(owner).get(WINE).status_code == 200


def test_member_creates_joins_and_leaves(town, member, signed_in):
    client = signed_in(member)

    created = client.post("/api/v1/communities/", {"title": "Tea"}, JSON)
    client.put(f"{WINE}membership/")
    during = client.get(WINE).json()["members"]
    client.delete(f"{WINE}membership/")

    assert (created.status_code, created.json()["members"]) == (201, 1)
    assert (during, client.get(WINE).json()["members"]) == (11, 10)


@pytest.mark.parametrize(
    "change", [{"title": ""}, {"title": "a\0"}, {"language": "xx-1"}, {"visibility": "secret"}]
)
def test_bad_value_names_its_field(town, owner, signed_in, change):
    response = signed_in(owner).patch(WINE, change, JSON)

    assert (response.status_code, response.json()["errors"][0]["attr"]) == (400, *change)


def test_file_that_is_no_picture_is_refused(town, owner, signed_in):
    body = encode_multipart(BOUNDARY, {"picture": SimpleUploadedFile("a.png", b"<svg/>")})

    response = signed_in(owner).put(f"{WINE}picture/", body, MULTIPART_CONTENT)

    assert (response.status_code, response.json()["errors"][0]["attr"]) == (400, "picture")
