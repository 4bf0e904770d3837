import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from communities.models import Community, Post, Topic
from recommender.models import Person
from recommender.models.people import Block

ITEMS = "/api/v1/catalogues/communities/search/"
DISCUSSIONS = "/api/v1/search/discussions/"
ALIKE = "/api/v1/search/look-alikes/"


def discuss(community, title, *texts, author=None):
    topic = Topic.objects.create(
        community=community, title=title, author=author, last_number=len(texts)
    )
    for number, text in enumerate(texts, 1):
        Post.objects.create(topic=topic, number=number, text=text, author=author)
    return topic


def found(client, path, field="title", **query):
    return [result[field] for result in client.get(path, query).json()["results"]]


def results(client, **query):
    return client.get("/search/", query, headers={"HX-Target": "results"}).text


def test_the_endpoint_answers_in_the_shape_of_a_related_list(client, town):
    answer = client.get(ITEMS, {"q": "win", "limit": 1}).json()
    related = client.get("/api/v1/catalogues/communities/related/?item=wine").json()["results"]
    (first,) = answer["results"]
    assert first.keys() == related[0].keys()
    assert (first["item"], first["url"], answer["rewrites"]) == ("wine", "/c/wine/", [])
    rest = client.get(answer["next"]).json()
    assert ([result["item"] for result in rest["results"]], rest["next"]) == (["cellar"], None)
    assert first["score"] > rest["results"][0]["score"]
    assert client.get(f"/c/wine/?via={first['token']}").status_code == 200


@pytest.mark.parametrize("text", ["", "\0", '"*', "é" * 10_000], ids=len)
def test_no_text_breaks_a_page_or_an_endpoint(client, town, text):
    assert client.get("/search/", {"q": text, "page": text, "kind": text}).status_code == 200
    assert client.get("/search/", {"q": "wine", "in": f"{text}x"}).status_code == 404
    for path in (ITEMS, DISCUSSIONS, ALIKE):
        assert found(client, path, q=text, title=text) == []


def test_titles_come_first_then_the_newest_posts_of_other_topics(client, town):
    corks = discuss(town["wine"], "Corks", "A cork broke", "Use a cork puller")
    boards = discuss(town["chess"], "Boards", "Wood?", "Mine is **cork**", "Cork dents")
    second, third = boards.posts.filter(number__gt=1).order_by("number")
    expected = [thing.get_absolute_url() for thing in (corks, third, second)]
    assert found(client, DISCUSSIONS, "url", q="cork") == expected
    for offset, url in enumerate(expected):
        assert found(client, DISCUSSIONS, "url", q="cork", limit=1, offset=offset) == [url]
    within = found(client, DISCUSSIONS, "snippet", q="cork", community="chess")
    assert within == ["<mark>Cork</mark> dents", "Mine is <mark>cork</mark>"]
    assert "Corks" not in results(client, q="cork", **{"in": "chess"}).replace("</mark>", "")


def test_deleted_posts_and_suspended_authors_are_not_found(client, town, member):
    discuss(town["wine"], "Offer", "cheap pills", author=member.person)
    discuss(town["wine"], "Oops", "my cheap address").posts.update(text="", deleted=True)
    assert found(client, DISCUSSIONS, q="cheap") == ["Offer"]
    Person.objects.filter(pk=member.person_id).update(suspended=True)
    assert found(client, DISCUSSIONS, q="cheap") == found(client, DISCUSSIONS, q="offer") == []


def test_a_block_hides_results_only_from_the_one_who_blocks(town, member, owner, signed_in):
    for user in (member, owner):
        discuss(town["wine"], f"Hello from {user.username}", "Hello", author=user.person)
    Block.objects.create(person=member.person, blocked=owner.person)
    assert found(signed_in(member), DISCUSSIONS, q="hello") == ["Hello from mia"]
    assert len(found(signed_in(owner), DISCUSSIONS, q="hello")) == 2


def test_a_word_common_elsewhere_is_still_found_within_one_community(client, town):
    discuss(town["chess"], "Quiet", "thanks")
    busy = discuss(town["wine"], "Busy")
    posts = Post.objects.bulk_create(Post(topic=busy, number=n, text="thanks") for n in range(900))
    assert found(client, DISCUSSIONS, q="thanks", limit=2, community="chess") == ["Quiet"]
    assert found(client, DISCUSSIONS, "post", q="thanks", limit=2) == [posts[-1].pk, posts[-2].pk]


def test_what_people_wrote_stays_text(client, town):
    markup = "<img src=x> wine"
    Community.objects.filter(key="wine").update(title=markup, text=markup)
    discuss(town["wine"], markup, markup)
    page = client.get("/search/", {"q": '"><img src=x> wine'}).text
    assert "<img src=x" not in page
    assert page.count("&lt;<mark>img</mark>") == 4


def test_outsiders_get_the_same_pages_whether_or_not_a_private_community_matches(
    client, town, load, member, staff, signed_in
):
    outsiders = [client, signed_in(member), signed_in(staff)]
    discuss(town["cellar"], "Wine racks", "Oak")

    def seen():
        return [
            (
                found(outsider, ITEMS, q="wine", limit=2),
                outsider.get(ITEMS, {"q": "wine", "limit": 2}).json()["next"],
                outsider.get(DISCUSSIONS, {"q": "wine", "limit": 1}).json(),
                outsider.get(ALIKE, {"title": "Wine Secrets"}).json(),
                results(outsider, q="wine", kind="discussions"),
                results(outsider, q="secret"),
            )
            for outsider in outsiders
        ]

    before = seen()
    load("communities", "item,title,visibility", *(f"s{n},Wine Secrets,private" for n in range(30)))
    for community in Community.objects.filter(visibility="private"):
        discuss(community, "Secret wine", "secret wine")
    assert seen() == before
    for slug in ("s1", "nowhere"):
        assert client.get("/search/", {"q": "wine", "in": slug}).status_code == 404
        assert client.get(DISCUSSIONS, {"q": "wine", "community": slug}).status_code == 404


def test_a_community_made_private_is_at_once_found_only_by_members(client, town, owner, signed_in):
    discuss(town["wine"], "Tasting notes", "Plums")
    inside = signed_in(owner)
    assert found(client, ITEMS, q="tasting") == ["Wine Tasting"]
    Community.objects.filter(key="wine").update(visibility="private")
    assert found(client, ITEMS, q="tasting") == found(client, DISCUSSIONS, q="plums") == []
    assert found(inside, ITEMS, q="tasting") == ["Wine Tasting"]
    assert found(inside, DISCUSSIONS, q="plums") == ["Tasting notes"]
    assert "Private" in results(inside, q="tasting")
    assert found(inside, ALIKE, title="Wine Tasting") == ["Wine Cellars"]


def test_pages_neither_repeat_nor_skip(client, load):
    load("communities", "item,title", *(f"c{n},Club {n}" for n in range(30)))
    pages = [
        client.get("/search/", {"q": "club", "kind": "communities", "page": n}).context["page"]
        for n in (1, 2, 3)
    ]
    assert [card["key"] for page in pages for card in page] == [f"c{n}" for n in range(30)]
    assert [page.has_next for page in pages] == [True, True, False]


def test_more_matches_take_no_more_queries(town, load, member, signed_in):
    def queries():
        discuss(town["wine"], "Wine", "Red")
        discuss(town["wine"], "Colours", "White wine")
        with CaptureQueriesContext(connection) as captured:
            assert "Colours" in client.get("/search/?q=wine").text
        return len(captured)

    client = signed_in(member)
    few = queries()
    load("communities", "item,title", *(f"c{n},Wine {n}" for n in range(500)))
    for _ in range(50):
        discuss(town["chess"], "Drinks", "wine")
    assert queries() == few


def test_look_alikes_share_a_distinctive_word_and_not_merely_a_common_one(client, load):
    others = [f"n{n},Nashville Club {n}," for n in range(30)]
    load("communities", "item,title,description", *others, "a,Weekend Hikers,", "b,Outdoors,Kayaks")
    assert found(client, ALIKE, title="The Nashville Hiking Society") == ["Weekend Hikers"]
    assert found(client, ALIKE, title="Paddlers", description="We share a kayak") == ["Outdoors"]


def test_a_community_made_a_moment_ago_is_offered_with_a_join_button(member, make_user, signed_in):
    signed_in(member).post("/communities/new/", {"title": "Kite Flyers", "visibility": "public"})
    other = signed_in(make_user("otto"))
    fragment = other.post("/communities/new/look-alikes/", {"title": "Stunt kites"}).text
    assert f'action="{Community.objects.get().get_absolute_url()}join/"' in fragment


@pytest.mark.parametrize("title", ["wine tasting", "The Tasting of Wine", "Wine-Tastings!"])
def test_nearly_the_same_name_is_pointed_out_once(town, member, signed_in, title):
    client, form = signed_in(member), {"title": title, "visibility": "public"}
    page = client.post("/communities/new/", form).text
    assert "nearly this name" in page
    assert 'name="seen" value="wine"' in page
    assert Community.objects.count() == len(town)
    assert client.post("/communities/new/", form | {"seen": "wine"}).status_code == 302


@pytest.mark.parametrize("title", ["Wine Making", "Wine Tasting 2"])
def test_a_merely_related_name_is_created_at_once(town, member, signed_in, title):
    form = {"title": title, "visibility": "public"}
    assert signed_in(member).post("/communities/new/", form).status_code == 302


def test_snippet_leaves_out_the_frame_of_a_table(town, client):
    topic = Topic.objects.create(community=town["wine"], title="Cellar list", last_number=1)
    Post.objects.create(topic=topic, number=1, text="| Year | Grape |\n|---|---|\n| 1999 | Syrah |")

    (found,) = client.get("/api/v1/search/discussions/?q=syrah").json()["results"]

    assert " ".join(found["snippet"].split()) == "Year | Grape 1999 | <mark>Syrah</mark>"
