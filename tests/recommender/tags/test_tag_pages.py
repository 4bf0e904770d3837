import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from communities.actions import details
from recommender.importing.actions import import_file
from recommender.models import Person, Viewer
from recommender.tags import finding
from recommender.tags.suggesting import Suggestion
from recommender.tenants.keys import issue_key
from socialsite.tags import box

API = "/api/v1/catalogues/communities"
BOX, CHANGE = "/tags/of/communities/?item=wine", "/tags/of/communities/change/?item=wine"


@pytest.fixture
def tagged(town, load):
    lines = ["p1,wine,tasting", "p2,wine,tasting", "p1,cheese,tasting", "p1,wine,zinfandel"]
    load("tags", "user,item,tag", *lines, "p1,cheese,dairy")


def test_nothing_shows_of_a_community_that_goes_private(tagged, town, owner, client):
    pages = ["/tags/", "/tags/?q=zin", "/tags/tag/?name=tasting", f"{API}/tags/?q=zin"]
    pages += [f"{API}/tags/related/?tag=tasting", "/tags/tag/?name=ZINFANDEL"]
    assert all("zinfandel" in client.get(page).text for page in pages)
    details.edit(owner, town["wine"], visibility="private")
    assert not any(
        secret in client.get(page).text for page in pages for secret in ("zinfandel", "Wine")
    )
    counts = {row["tag"]: row["items"] for row in client.get(f"{API}/tags/").json()["results"]}
    assert counts == {"tasting": 1, "dairy": 1}
    assert client.get(BOX).status_code == 404


def test_every_list_takes_a_tag(tagged, member, signed_in, command):
    client = signed_in(member)
    for page in (
        "/communities/?",
        "/c/linux/?",
        "/for-you/?",
        "/explore/communities/?like=wine&view=list&",
        "/search/?q=tasting&",
        "/api/v1/search/?q=tasting&",
        "/api/v1/communities/?",
        f"{API}/search/?q=tasting&",
        f"{API}/related/?item=linux&",
        f"{API}/recommendations/?",
    ):
        assert "Cheese Lovers" in client.get(f"{page}tag=Dairy").text, page
        without = client.get(f"{page}tag=zinfandel")
        assert (without.status_code, "Cheese Lovers" in without.text) == (200, False), page
    for page in "/communities/", "/c/linux/", "/courses/":
        assert client.get(f"{page}?tag=+").status_code == 200
    assert [row[2] for row in command("related", "linux", "--tag", "dairy")[1:]] == ["cheese"]
    assert [row[2] for row in command("recommend", "p60", "--tag", "dairy")[1:]] == ["cheese"]


def test_a_common_tag_is_not_counted_to_its_end_nor_asks_more_queries(tagged, load, client):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            client.get("/tags/tag/?name=tasting")
        return len(asked)

    before = queries()
    load("tags", "user,item,tag", *(f"p1,c{n},tasting" for n in range(finding.MANY)))
    assert queries() == before <= 10
    assert "500+" in client.get("/tags/").text


def test_a_member_tags_without_javascript(town, member, signed_in):
    client = signed_in(member)
    page = client.post(CHANGE, {"tags": "<b>bold</b>, dr", "suggestion": "dry"}, follow=True).text
    assert "&lt;b&gt;bold" in page
    assert "<b>bold" not in page
    client.post(CHANGE, {"withdraw": "<b>bold</b>"})
    tags = client.get(f"{API}/item-tags/?item=wine").json()["tags"]
    assert tags == [{"tag": "dry", "people": 1, "own": True}]
    assert ">dry</a>" in Client().get("/c/wine/").text


def test_only_an_owner_confirms_a_prediction(town, member, owner, signed_in, monkeypatch):
    monkeypatch.setattr(box, "predicted", lambda *asked: [Suggestion("oak", 0.9, "A guess")])
    page = signed_in(member).get(BOX).text
    assert ("Predicted, and not confirmed" in page, 'name="confirm"' in page) == (True, False)
    assert signed_in(member).post(CHANGE, {"confirm": "oak"}).status_code == 403
    assert ">oak</a>" in signed_in(owner).post(CHANGE, {"confirm": "oak"}, follow=True).text


def test_a_third_partys_batch_is_all_or_nothing_and_stays_in_its_catalogue(tagged, staff):
    import_file("shop", "items", b"item\na/1\nb")
    writer, reader = (
        Client(headers={"Authorization": f"Api-Key {key}"})
        for key in (issue_key(Viewer.of(staff), "shop", "k", can_write=w) for w in (True, False))
    )
    shop, row = "/api/v1/catalogues/shop", {"user": "ann", "item": "a/1", "tag": "c/c++"}

    def send(client, path, *rows):
        return client.post(f"{shop}/{path}/", {"taggings": rows}, "application/json")

    assert send(reader, "taggings", row).status_code == 403
    assert send(writer, "taggings", row, row | {"item": "absent"}).status_code == 400
    assert not Person.objects.filter(key="ann").exists()
    assert [send(writer, "taggings", row, row).json()["changed"] for _ in range(2)] == [1, 0]
    assert [each["tag"] for each in reader.get(f"{shop}/tags/").json()["results"]] == ["c/c++"]
    found = reader.get(f"{shop}/tags/items/", {"tag": "C/C++"}).json()["results"]
    assert [(each["item"], each["people"]) for each in found] == [("a/1", 1)]
    assert send(writer, "taggings/withdrawn", row).json() == {"changed": 1}
    assert reader.get(f"{shop}/tags/").json()["results"] == []
