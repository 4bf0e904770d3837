"""Topics and replies from discussions.toml, with something unread for each demo account."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from commons.accounts.models import User
from commons.moderation.models import Report
from commons.notifications.models import Notification
from communities.discussions.actions import moderating, writing
from communities.models import Community, Post, Topic
from socialsite.demo.accounts import SHOWCASE
from socialsite.demo.record import Record
from socialsite.demo.topics import read_data

# The people who talk in one community.
VOICES = 40


@transaction.atomic
def add_discussions(record: Record, random: np.random.Generator) -> None:
    if Topic.objects.filter(community__key=SHOWCASE).exists():
        return
    data = read_data("discussions.toml")
    accounts = list(User.objects.filter(username__in=data["by"]).order_by("pk"))
    for community in Community.objects.filter(archived=False).order_by("key"):
        members = community.memberships.counted()
        scripts = data["topics"].get(community.key, [])
        present = [user for user in accounts if members.filter(person=user.person_id).exists()]
        if not (scripts or present):
            continue
        keenest = members.exclude(person__account__in=accounts).order_by("-activity", "person__key")
        voices = list(keenest.values_list("person", flat=True)[:VOICES])
        if not voices:
            continue
        _welcome(community, data["welcome"], voices, present, random)
        for script in scripts:
            title, *texts = script.strip().split("\n--\n")
            asker = next((user for user in present if title in data["by"][user.username]), None)
            cast = _cast(voices, len(texts), random)
            cast[0] = asker.person_id if asker else cast[0]
            topic = _topic(community, title, texts, cast, random.uniform(2, 12), random)
            if asker:
                _follow(asker, topic)
    _report_spam(data["spam"], next(user for user in accounts if user.username == "member"))


def _cast(voices: list[int], count: int, random: np.random.Generator) -> list[int]:
    return random.choice(voices, count, replace=count > len(voices)).tolist()


def _welcome(
    community: Community,
    welcome: dict,
    voices: list[int],
    readers: list[User],
    random: np.random.Generator,
) -> None:
    """In the showcase it runs to a second page."""
    count = len(welcome["replies"]) if community.key == SHOWCASE else random.integers(2, 6)
    replies = random.choice(welcome["replies"], count, replace=False).tolist()
    texts = [welcome["text"].format(community.title), *replies]
    cast = _cast(voices, len(texts), random)
    cast[0] = community.memberships.managing().values_list("person", flat=True).first() or cast[0]
    topic = _topic(community, welcome["title"], texts, cast, random.uniform(40, 90), random)
    Topic.objects.filter(pk=topic.pk).update(pinned=True)
    for reader in readers:
        topic.readings.create(person_id=reader.person_id, seen=min(len(texts), 22))


def _topic(
    community: Community,
    title: str,
    texts: list[str],
    cast: list[int],
    days_old: float,
    random: np.random.Generator,
) -> Topic:
    ages = [days_old, *sorted(random.uniform(0, days_old, len(texts) - 1), reverse=True)]
    times = [timezone.now() - timedelta(days=age) for age in ages]
    topic = community.topics.create(
        author_id=cast[0],
        title=title,
        created=times[0],
        last_posted=times[-1],
        last_number=len(texts),
    )
    Post.objects.bulk_create(
        Post(
            topic=topic,
            number=number,
            author_id=cast[0] if text.startswith("^") else author,
            text=text.removeprefix("^"),
            created=time,
        )
        for number, (text, author, time) in enumerate(zip(texts, cast, times, strict=True), 1)
    )
    return topic


def _follow(user: User, topic: Topic) -> None:
    """They have read as far as their own last post, and are told of the rest."""
    posts = list(topic.posts.order_by("number"))
    seen = max(post.number for post in posts if post.author_id == user.person_id)
    topic.readings.create(person_id=user.person_id, seen=seen, following=True)
    for post in posts[seen:]:
        writing.announce(post)
        Notification.objects.filter(url=post.get_absolute_url()).update(created=post.created)


def _report_spam(spam: dict[str, str], reporter: User) -> None:
    topic = Topic.objects.filter(community__key=SHOWCASE).latest("pk")
    strangers = topic.community.memberships.counted().filter(person__account=None)
    spammer = strangers.order_by("activity", "person__key")[0].person
    post = topic.posts.create(number=topic.last_number + 1, author=spammer, text=spam["text"])
    Topic.objects.filter(pk=topic.pk).update(last_number=post.number, last_posted=post.created)
    moderating.report(reporter, post.pk, Report.Reason.SPAM, spam["note"])
