"""Gives a generated site some life, in proportion to its size. Import it once Django is set up."""

import numpy as np
from django.db.models import Count, Value
from django.db.models.functions import Concat

from commons.accounts.models import User
from commons.notifications.models import Notification
from communities.models import Community, Membership, Post, Topic
from recommender.models import Item, Person
from socialsite.demo.files import import_rows

from .sites import account, common_words

# What the busiest person has, whatever the site's size.
JOINS, FRIENDS, NOTIFICATIONS = 500, 200, 500
POSTS_PER_TOPIC = 4


def crowd(catalogue: str) -> None:
    """Adds tags, friends and accounts, and discussions where there are communities."""
    user = User.objects.filter(username="benchmark").first() or account("benchmark")
    rng, busy = np.random.default_rng(0), user.person
    Person.objects.filter(name="").update(name=Concat(Value("Person "), "key"))
    people = dict(Person.objects.exclude(pk=busy.pk).values_list("pk", "key"))
    keys = list(people.values())
    items = list(Item.objects.filter(catalogue__key=catalogue).values_list("key", flat=True))
    User.objects.bulk_create(User(username=f"user{pk}", person_id=pk) for pk in list(people)[::20])
    User.objects.create(username="newcomer")
    User.objects.create(username="staff", is_staff=True)

    count = 2 * len(items)
    (tags,) = common_words(rng, 1, count)
    tagged = zip(rng.choice(keys, count), rng.choice(items, count), tags, strict=True)
    import_rows(catalogue, "tags", ("user", "item", "tag"), tagged)
    friends = [(busy.key, key) for key in rng.choice(keys, FRIENDS, replace=False)]
    import_rows(catalogue, "friends", ("user", "friend"), friends)
    Notification.objects.bulk_create(
        Notification(person=busy, actor_id=actor, thread=str(actor), text="Replied", url="/")
        for actor in rng.choice(list(people), NOTIFICATIONS).tolist()
    )
    by_size = Community.objects.alias(size_now=Count("memberships")).order_by("-size_now")
    if communities := list(by_size.values_list("pk", "key")):
        ids, names = zip(*communities, strict=True)
        joins = [(busy.key, key) for key in (names[0], *rng.choice(names, JOINS))]
        import_rows(catalogue, "memberships", ("user", "item"), joins)
        busy.memberships.filter(community=ids[0]).update(role=Membership.Role.OWNER)
        _discuss(ids, list(people), rng)


def _discuss(communities: tuple[int, ...], people: list[int], rng: np.random.Generator) -> None:
    """A fifth of the topics are in the first community, whose first topic is very long."""
    count = len(communities) // 2
    homes = np.where(np.arange(count) % 5, rng.choice(communities, count), communities[0]).tolist()
    lengths = [count // 5, *[POSTS_PER_TOPIC] * (count - 1)]
    authors = iter(rng.choice(people, count + sum(lengths)).tolist())
    texts = map(" ".join, common_words(rng, sum(lengths), 20))
    topics = Topic.objects.bulk_create(
        Topic(community_id=home, author_id=next(authors), title=" ".join(title), last_number=length)
        for home, title, length in zip(homes, common_words(rng, count, 5), lengths, strict=True)
    )
    Post.objects.bulk_create(
        Post(topic=topic, number=number, author_id=next(authors), text=next(texts))
        for topic in topics
        for number in range(1, topic.last_number + 1)
    )
