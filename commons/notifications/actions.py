"""Sending, withdrawing and reading notifications."""

from collections.abc import Iterable
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.notifications.models import MAX_TEXT, Notification, Subscription
from recommender.errors import Unknown
from recommender.models import Item, Person, Viewer
from recommender.models.people import kept_apart
from recommender.sql import Among

# Someone with this many unread notifications in one thread gets no more of it.
BURST = 10
KEPT_FOR = timedelta(days=90)
PRUNED_AT_ONCE = 5000


class Thread(NamedTuple):
    """A run of like events, such as the replies to one topic."""

    key: str
    title: str = ""


def notify(
    person_ids: Iterable[int],
    text: str,
    url: str,
    *,
    actor: Person | None = None,
    item: Item | None = None,
    thread: Thread | None = None,
    by_mail: bool = True,
) -> None:
    """Tell these people `text`, which leads to the path `url`. Call it inside the write.

    It skips the actor, anyone kept apart from them, and people without an open account. With an
    `item`, it is shown and mailed only while its reader may open that item. Without a `thread`,
    repeats of the same words form one.
    """
    thread = thread or Thread(sha256(f"{url} {text}".encode()).hexdigest()[:32])
    wanted = set(person_ids) - ({actor.pk, *kept_apart(actor.pk)} if actor else set())
    if not wanted:
        return
    among = Among(list(wanted))
    waiting = Notification.objects.unread().filter(thread=thread.key).values("person")
    flooded = waiting.annotate(n=Count("*")).filter(n__gte=BURST).values("person")
    accounts = User.objects.filter(person__in=among, is_active=True).exclude(person__in=flooded)
    subscribed = set(Subscription.objects.filter(person__in=among).values_list("pk", flat=True))
    Notification.objects.bulk_create(
        Notification(
            person_id=person_id,
            actor=actor,
            item_id=item.pk if item else None,
            thread=thread.key,
            title=thread.title,
            text=Truncator(text).chars(MAX_TEXT),
            url=url,
            to_mail=by_mail and person_id in subscribed,
        )
        for person_id in accounts.values_list("person", flat=True)
    )


def withdraw(thread_keys: Iterable[str], url: str | None = None) -> None:
    """Take back what was said in these threads, or only what leads to `url`."""
    said = Notification.objects.filter(thread__in=Among(list(thread_keys), text=True))
    (said.filter(url=url) if url else said).delete()


def retitle(thread: Thread) -> None:
    Notification.objects.filter(thread=thread.key).update(title=thread.title)


def move(source: Item, target: Item) -> None:
    """Make the notifications about one item depend on another, which has taken its place."""
    Notification.objects.filter(item=source.pk).update(item=target.pk)


def mark_read(actor: User, notification_id: int) -> str:
    """Mark it and the earlier ones of its thread. Returns the path of the first that was unread."""
    own = Notification.objects.visible_to(Viewer.of(actor))
    last = own.filter(pk=notification_id).first()
    if last is None:
        raise Unknown(_("There is no such notification."))
    unread = own.unread().filter(thread=last.thread, pk__lte=last.pk)
    first = unread.order_by("pk").first() or last
    unread.update(read=True)
    return first.url


def mark_all_read(actor: User) -> None:
    Notification.objects.unread().filter(person=actor.person_id).update(read=True)


def mark_seen(person_id: int, thread_key: str, urls: Iterable[str]) -> None:
    """The person has found their own way to these paths."""
    own = Notification.objects.unread().filter(person=person_id, thread=thread_key)
    own.filter(url__in=urls).update(read=True)


def prune() -> None:
    old = Notification.objects.filter(created__lt=timezone.now() - KEPT_FOR)
    if ids := list(old.values_list("pk", flat=True)[:PRUNED_AT_ONCE]):
        Notification.objects.filter(pk__in=Among(ids)).delete()
