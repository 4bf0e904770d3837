"""Following a card from being shown, to being opened, to a join.

A click is filed under the visitor and the day in its token, and that row can exist only once. So
reloading a page or replaying a token adds nothing, whoever does it.
"""

import re
import time
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from recommender import sql
from recommender.models import Event, Viewer
from recommender.serving import buffer, tokens

DAY = 24 * 3600
KEPT_DAYS = 30

_CRAWLER = re.compile(r"bot\b|bot/|crawl|spider|slurp|scrap|archiver|preview|externalhit", re.I)

# The item, the day, the place, the kind and the visitor.
Row = tuple[int, int, int, int, int]


def visitor_of(request: HttpRequest | Any) -> int | None:
    """A number that stands for whoever is asking, or None if it is not a person looking."""
    meta = request.META
    browser = meta.get("HTTP_USER_AGENT", "")[:400]
    if request.method == "HEAD" or "HTTP_SEC_PURPOSE" in meta or _CRAWLER.search(browser):
        return None
    if person_id := Viewer.of(request.user).person_id:
        return visitor_for(person_id)
    if not browser.startswith("Mozilla/"):
        return None
    return _hashed(f"visitor {today()} {meta.get('REMOTE_ADDR')} {browser}") & ~1


def visitor_for(person_id: int) -> int:
    """Odd, where an anonymous visitor's is even."""
    return _hashed(f"person {person_id}") | 1


def count_views(place: int, items: list[int], visitor: int) -> None:
    day = today()
    buffer.put(_write, [(item, day, place, Event.Kind.VIEW.value, visitor) for item in items])


def count_click(token: str, item: int, visitor: int | None) -> int | None:
    """Count the opening of `item` if the token is good for it, and return the place it was on."""
    shown = tokens.read(token)
    if not (visitor and shown and shown.visitor and shown.item == item):
        return None
    # Someone may sign in between a list and a join, but a member's token is theirs alone.
    if shown.visitor & 1 and shown.visitor != visitor:
        return None
    day, kind = shown.issued // DAY, Event.Kind.CLICK.value
    buffer.put(_write, [(item, day, shown.place, kind, shown.visitor)])
    return shown.place


def credit_join(token: str, item: int, viewer: Viewer) -> int | None:
    """The place that led to this join, 0 for their own list. It counts as the card's click too."""
    return count_click(token, item, visitor_for(viewer.person_id)) if viewer.person_id else None


def events_of(person_id: int) -> QuerySet[Event]:
    return Event.objects.filter(visitor=visitor_for(person_id))


def prune() -> None:
    """Drop some of what no report reads any more: little enough to hold the lock briefly."""
    old = Event.objects.filter(day__lte=today() - KEPT_DAYS).values_list("pk", flat=True)
    if ids := list(old[:20_000]):
        Event.objects.filter(pk__in=sql.Among(ids)).delete()


def today() -> int:
    return int(time.time()) // DAY


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)


def _hashed(text: str) -> int:
    return int.from_bytes(tokens.digest(text)[:7])


def _write(batches: list[list[Row]]) -> None:
    rows = sorted({row for batch in batches for row in batch})
    columns = ("item_id", "day", "place_id", "kind", "visitor")
    sql.insert(Event, dict(zip(columns, zip(*rows, strict=True), strict=True)))
