"""A site with secrets in it, and the people from whom it must keep them."""

import io
import time
from types import SimpleNamespace

import pytest
from django.test import Client
from PIL import Image

from commons.accounts.actions import friends, keys
from commons.moderation.models import Report
from communities.actions import curating, details, joining, ratings, refusing, roles, suggesting
from communities.discussions.actions import moderating, voting, writing
from communities.models import Community
from recommender.models import Event, Person

KEY = "velvet-key"
# Every secret text starts with "zanz", so that one search would find them all.
TEXTS = {
    "title": "Zanzibar",
    "description": "Zanzadescribed",
    "category": "Zanzology",
    "topic": "Zanzatopic",
    "post": "Zanzapost",
    "note": "Zanzanote",
    "tag": "Zanzatag",
}


@pytest.fixture
def cast(town, owner, make_user, load):
    """Hilda is in the private community, and hidden in wine. Her double is in neither."""
    names = ["keeper", "hilda", "double", "stranger", "former", "banned", "key_holder"]
    cast = SimpleNamespace(owner=owner, **{name: make_user(name) for name in names})
    for user, name in ((cast.hilda, "Hildegard"), (cast.double, "Doubleday")):
        Person.objects.filter(pk=user.person_id).update(name=name)
        user.person.refresh_from_db()
    load("people", "user,name,email", "imported-4711,Ivy,ivy@imported.example")
    load("memberships", "user,item", "imported-4711,wine", "imported-4711,cheese")
    for user in (owner, cast.stranger, cast.former, cast.banned, cast.key_holder):
        joining.join(user, town["wine"])
        for friend in (cast.hilda, cast.double):
            friends.ask(user, friend.person_id)
            friends.accept(friend, user.person_id)
    joining.join(cast.hilda, town["wine"], hidden=True)
    return cast


@pytest.fixture
def private(cast, town, load, rebuild, grid, monkeypatch):
    """It leaves every trace that it can while public, is in the last build, and goes private."""
    monkeypatch.setattr(writing, "RATE_LIMITS", {})
    keeper, wine = cast.keeper, town["wine"]
    load(
        "communities",
        "item,title,description,category,language,owner",
        f"{KEY},{TEXTS['title']} Wine,{TEXTS['description']} wine,{TEXTS['category']},sw,"
        + keeper.person.key,
    )
    load("memberships", "user,item", *(f"p{number},{KEY}" for number in range(10)))
    load("tags", "user,item,tag", f"p1,{KEY},{TEXTS['tag']}", f"p1,{KEY},wine", "p1,wine,wine")
    club = Community.objects.get(key=KEY)
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "WEBP")
    details.set_picture(keeper, club, picture.getvalue())
    for user in (cast.hilda, cast.former, cast.banned):
        joining.join(user, club)
        ratings.rate(user, club, 4)

    topic = writing.start_topic(cast.hilda, club, f"{TEXTS['topic']} wine", "Welcome").topic
    for user in (cast.former, cast.banned):
        writing.reply(user, topic.pk, "My own words")
        voting.vote(user, topic.pk, user == cast.banned)
    post = writing.reply(cast.hilda, topic.pk, f"{TEXTS['post']} wine")
    moderating.report(cast.former, post.pk, "spam")
    writing.start_topic(cast.stranger, wine, "Corks or caps", "Which keeps wine better?")

    joining.join(keeper, wine, hidden=True)
    suggesting.suggest(keeper, wine, club, TEXTS["note"])
    suggesting.suggest(cast.stranger, wine, club)
    suggesting.suggest(cast.former, club, wine)
    curating.pin(keeper, club, wine)
    curating.remove(cast.owner, wine, club)
    curating.pin(cast.owner, wine, club)
    load("communities", "item,owner", f"opera,{cast.owner.person.key}")
    curating.remove(cast.owner, town["opera"], club)
    Event.objects.bulk_create(
        Event(item=item, place=place, day=time.time() // 86400, kind=kind, visitor=1)
        for item, place in ((wine, club), (club, wine))
        for kind in Event.Kind
    )
    wine.memberships.filter(person=cast.stranger.person).update(via=club)
    refusing.set_refusal(cast.owner, wine, club, refused=True)
    rebuild()
    assert KEY in grid("wine", source="pinned")
    assert KEY in grid("cheese", source="computed")

    club = details.edit(keeper, club, visibility="private")
    joining.leave(cast.former, club)
    roles.ban(keeper, club, cast.banned.person)
    return club


@pytest.fixture
def secrets(cast, private):
    return TEXTS | {
        "key": KEY,
        "picture": private.picture.rpartition("/")[2],
        "member": "Hildegard",
        "member's address": cast.hilda.email,
        "member's key": cast.hilda.person.key,
        "imported address": "ivy@imported.example",
        "imported key": "imported-4711",
    }


@pytest.fixture
def values(cast, private, town):
    """What fills a route: a plain value, or (secret, decoy), or (secret, decoy, public).

    A decoy names nothing, or someone with nothing to hide.
    """
    wine, absent = town["wine"], 987654
    topic, public_topic = private.topics.get(), wine.topics.get()
    return {
        "slug": (KEY, "absent-key", "wine"),
        "topic_id": (topic.pk, absent, public_topic.pk),
        "post_id": (topic.posts.latest("number").pk, absent, public_topic.posts.get().pk),
        "key": (KEY, "absent-key"),
        "name": (private.picture.rpartition("/")[2], "absent.webp"),
        "word": ("zanz", "qyxq"),
        "category": (TEXTS["category"], "Qyxology"),
        "tag": (TEXTS["tag"], "Qyxqtag"),
        "language": ("sw", "zu"),
        "report_id": (Report.objects.get().pk, absent),
        "suggestion_id": (wine.suggestions.earliest("pk").pk, absent),
        "edit_id": (private.edits.get().pk, absent),
        "notification_id": (cast.hilda.person.notifications.latest("pk").pk, absent),
        "person_id": (cast.hilda.person_id, cast.double.person_id),
        "person_name": ("Hildegard", "Doubleday"),
        "person_key": (cast.hilda.person.key, cast.double.person.key),
        "username": ("hilda", "double"),
        "user_id": (cast.hilda.pk, cast.double.pk),
        "email": (cast.hilda.email, "nobody@example.org"),
        "catalogue": "communities",
        "experiment": absent,
        "question": "unjoined",
        "symbol": "wine",
        "kind": "memberships",
        "upload": 1,
        "workflow": "related-items",
        "version": 1,
        "code": "CS-101",
        "taken_id": absent,
        "preset_id": absent,
        "profile_id": absent,
        "following": "CS-101",
        **dict.fromkeys(["plan_id", "planned_id"], absent),
        "program_id": absent,
        "place": 0,
        "mark": "none",
        **dict.fromkeys(["instructor_id", "claim_id", "error_id"], 1),
        **dict.fromkeys(["build", "job", "seed", "invitation_id", "request_id", "uidb36"], 1),
        **dict.fromkeys(["review_id", "answer_id", "removal_id"], 1),
        **dict.fromkeys(["prefix", "token"], "none"),
    }


@pytest.fixture
def client_of(cast, signed_in):
    def client(who):
        if who == "key_holder":
            _row, key = keys.create_key(cast.key_holder, "Walker")
            return Client(headers={"Authorization": f"Api-Key {key}"})
        return Client() if who == "visitor" else signed_in(getattr(cast, who))

    return client
