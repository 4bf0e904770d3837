"""A person's notifications as they are shown: one entry for each thread."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from commons.notifications.models import Notification, NotificationQuerySet
from recommender.models import Viewer
from recommender.sql import compiled

# The bell counts no further.
MOST = 99


class Entry(NamedTuple):
    latest: Notification
    unread: int

    @property
    def more(self) -> int:
        return max(self.unread - 1, 0)


def threads(notifications: NotificationQuerySet) -> QuerySet[Any, Any]:
    """Rows for `entries`, newest first."""
    grouped = notifications.values("thread").annotate(
        latest=Max("pk"), waiting=Count("pk", filter=Q(read=False))
    )
    return grouped.order_by("-latest").values_list("thread", "latest", "waiting")


def entries(rows: Iterable[tuple[str, int, int]]) -> list[Entry]:
    unread = {latest: count for _thread, latest, count in rows}
    found = Notification.objects.in_bulk(unread)
    return [Entry(found[pk], count) for pk, count in unread.items() if pk in found]


def unread_count(viewer: Viewer) -> int:
    """How many entries are unread, up to one more than MOST."""
    return len(_unread_threads(viewer.is_staff, person=viewer.person_id))


@compiled
def _unread_threads(is_staff: bool, *, person: int) -> QuerySet[Any, Any]:
    unread = Notification.objects.visible_to(Viewer(person, is_staff)).unread()
    return unread.values_list("thread").distinct()[: MOST + 1]
