import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from commons.moderation.actions import suspending
from communities.domain import DOMAIN
from communities.models import Community
from recommender.builds.actions import rebuild_and_wait
from recommender.models import Build, Catalogue, CatalogueKey, Item, ItemTag, Person, Viewer
from recommender.spam.verdicts import decide

QUEUE, DECIDE = "/staff/spam/", "/staff/spam/decide/"
SHILLS = [f"shill{number}" for number in range(200)]


@pytest.fixture
def labelled(load, rebuild):
    spam = [f"s{n},wine,Cheap pills for you {n} http://shop{n}.example.top,1" for n in range(8)]
    honest = [f"h{n},wine,We opened bottle {n} and liked it,0" for n in range(8)]
    waiting = ["new,wine,<b>cheap pills</b> http://new.example.top,", "fan,wine,We liked it,"]
    load("posts", "user,item,text,spam", *spam, *honest, *waiting)
    rebuild("spam")


@pytest.mark.parametrize("way", ["queue", "import"])
def test_200_marked_accounts_leave_the_grid(way, town, load, rebuild, grid, staff, signed_in):
    load("memberships", "user,item", *(f"{s},{c}" for s in SHILLS for c in ("pills", "linux")))
    load("tags", "user,item,tag", *(f"{shill},linux,pills" for shill in SHILLS))
    rebuild()
    assert grid("linux")[0] == "pills"
    builds = Build.objects.count()
    if way == "import":
        load("posts", "user,item,text,spam", *(f"{shill},pills,Buy now,1" for shill in SHILLS))
    else:
        client = signed_in(staff)
        page = client.get(QUEUE, {"q": "pills", "size": 200}).context["page"]
        everyone = " ".join(str(case.person.pk) for case in page)
        with CaptureQueriesContext(connection) as queries:
            client.post(DECIDE, {"all": everyone, "verdict": "spam"})
        assert len(queries) < 150
    assert Build.objects.count() == builds + 1
    assert Community.objects.get(key="linux").size == 40
    assert not ItemTag.objects.exists()
    assert "pills" not in grid("linux")
    load("memberships", "user,item", "someone,pills")
    rebuild()
    assert "pills" not in grid("linux", source="computed")


def test_the_queue_says_why_and_suspends_nobody(labelled, staff, signed_in):
    response = signed_in(staff).get(QUEUE)
    new, fan = response.context["page"]
    assert (new.person.key, fan.person.key) == ("new", "fan")
    assert new.score > 0.5 > fan.score
    assert "Links in 1 post" in new.reasons
    assert any("cheap" in reason or "pills" in reason for reason in new.reasons)
    assert "&lt;b&gt;cheap" in response.text
    assert not new.person.suspended


def test_a_longer_page_takes_no_more_queries(labelled, staff, signed_in, django_assert_num_queries):
    client = signed_in(staff)
    client.get(QUEUE)
    with CaptureQueriesContext(connection) as one:
        client.get(QUEUE, {"show": "spam", "q": "s1"})
    with django_assert_num_queries(len(one)):
        client.get(QUEUE, {"show": "not-spam", "q": "wine"})


def test_undo_reopens_an_account_unless_it_was_suspended_before(
    town, member, owner, staff, signed_in
):
    suspending.suspend(staff, owner.person_id, "Abuse")
    client, hers, both = signed_in(staff), signed_in(member), [member.person_id, owner.person_id]
    page = client.post(DECIDE, {"person": both, "verdict": "spam"}, follow=True)
    assert "2 accounts are marked as spam" in page.text
    assert hers.get("/accounts/data/").status_code == 302
    client.post(DECIDE, {"person": both, "verdict": "undo"})
    member.refresh_from_db()
    assert member.is_active
    assert list(Person.objects.filter(suspended=True)) == [owner.person]


def test_a_bad_batch_marks_nobody(town, member, owner, staff, signed_in):
    client = signed_in(staff)
    for other in (staff.person_id, 10**9, 10**30, "x"):
        sent = {"person": [member.person_id, other], "verdict": "spam"}
        assert client.post(DECIDE, sent).status_code in (302, 404)
    sent = {"person": member.person_id, "verdict": "spam"}
    assert signed_in(owner).post(DECIDE, sent).status_code == 403
    assert signed_in(owner).get("/api/v1/catalogues/communities/spam/").status_code == 403
    assert not Person.objects.filter(suspended=True).exists()


def test_only_a_catalogue_with_something_to_score_has_the_part(town, staff):
    assert not rebuild_and_wait("communities", ["related", "spam"]).parts.filter(name="spam")
    decide(Viewer.of(staff), DOMAIN, [Person.objects.get(key="p0").pk], True)
    assert rebuild_and_wait("communities", ["related", "spam"]).parts.filter(name="spam")


def test_a_third_party_posts_reads_scores_and_judges_only_its_own(labelled):
    shop, base = Catalogue.objects.create(key="shop"), "/api/v1/catalogues/shop/"

    def client(can_write):
        key = CatalogueKey.objects.create_key(name="k", catalogue=shop, can_write=can_write)[1]
        return Client(headers={"Authorization": f"Api-Key {key}"})

    def send(path, body):
        return own.post(base + path, body, "application/json")

    own = client(True)
    texts = {"bot": "Go to http://a.example", "ann": "It fits well"}
    posts = [{"user": user, "item": "hat", "text": text} for user, text in texts.items()]
    assert send("posts/", [*posts, {**posts[0], "text": " "}]).status_code == 400
    assert send("posts/", posts * 2).json()["created"] == 2
    send("feedback/", [{"user": user, "item": "hat"} for user in texts])
    rebuild_and_wait("shop", ["spam"])
    first = own.get(base + "spam/?limit=1").json()
    assert [(r["user"], r["reasons"], r["spam"]) for r in first["results"]] == [
        ("bot", ["Links in 1 post"], None)
    ]
    assert own.get(first["next"]).json()["results"][0]["samples"][0]["text"] == "It fits well"
    assert client(False).get(base + "spam/").status_code in (401, 403)
    assert send("spam/verdicts/", {"users": ["new"], "spam": True}).status_code == 404
    for spam, size in (True, 1), (None, 2):
        assert send("spam/verdicts/", {"users": ["bot"], "spam": spam}).status_code == 204
        assert Item.objects.get(key="hat").size == size
