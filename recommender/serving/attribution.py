"""Following a card from being shown, to being opened, to a join.

A click is filed under the visitor and the day in its token, and that row can exist only once. So
reloading a page or replaying a token adds nothing, whoever does it.
"""

import re
import time
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from recommender import sql
from recommender.algorithms.tallies import Act
from recommender.models import Click, Event, Experiment, Impression, Viewer
from recommender.serving import buffer, tokens
from recommender.serving.query import Card

DAY = 24 * 3600
KEPT_DAYS = 30

_CRAWLER = re.compile(r"bot\b|bot/|crawl|spider|slurp|scrap|archiver|preview|externalhit", re.I)

_SOURCES = {source.name.lower(): source.value for source in Event.Source}

# The item, the day, the place, the kind and the visitor, and a view's source and position.
Row = tuple[Any, ...]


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


def count_views(place: int, cards: Sequence[Card], first: int, visitor: int) -> None:
    day, kind = today(), Event.Kind.VIEW.value
    rows = [
        (card.item["id"], day, place, kind, visitor, _SOURCES[card.source], position)
        for position, card in enumerate(cards, first)
    ]
    buffer.put(_write, rows)


def count_impression(
    experiment: int, visitor: int, place: int, arm: int, offset: int, cards: int
) -> None:
    buffer.put(_write_impressions, (experiment, visitor, place, today(), arm, offset, cards))


def count_click(token: str, item: int, visitor: int | None, joined: bool = False) -> int | None:
    """Count the opening of `item` if the token is good for it, and return the place it was on."""
    if not (shown := accepted(token, item, visitor)):
        return None
    day, kind = shown.issued // DAY, Event.Kind.CLICK.value
    buffer.put(_write, [(item, day, shown.place, kind, shown.visitor, None, None)])
    if shown.mark:
        acts = [(shown.mark.experiment, *act) for act in acts_of(shown, joined)]
        buffer.put(_write_acts, (acts, []))
    return shown.place


def credit_join(token: str, item: int, viewer: Viewer, hidden: bool = False) -> int | None:
    """The place that led to this join, 0 for their own list. It counts as the card's click too.

    A hidden membership counts nowhere, so an experiment sees only the click.
    """
    if not viewer.person_id:
        return None
    return count_click(token, item, visitor_for(viewer.person_id), joined=not hidden)


def credit_outcomes(people: Sequence[int], items: Sequence[int]) -> None:
    """Each person took that item. It counts as a join if they had opened it in an experiment."""
    buffer.put(_write_acts, ([], list(zip(map(visitor_for, people), items, strict=True))))


def accepted(token: str, item: int, visitor: int | None) -> tokens.Shown | None:
    shown = tokens.read(token)
    if not (visitor and shown and shown.visitor and shown.item == item):
        return None
    # Someone may sign in between a list and a join, but a member's token is theirs alone.
    return None if shown.visitor & 1 and shown.visitor != visitor else shown


def acts_of(shown: tokens.Shown, joined: bool) -> list[Act]:
    """What an experiment learns from a card that was opened, and perhaps joined."""
    if not shown.mark:
        return []
    click = Act(shown.visitor, shown.place, shown.item, False, shown.position, *shown.mark[1:])
    return [click, click._replace(joined=True)] if joined and not click.in_target else [click]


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
    first = {row[:5]: row for batch in reversed(batches) for row in batch}
    columns = ("item_id", "day", "place_id", "kind", "visitor", "source", "position")
    _insert(Event, columns, sorted(first.values()))


def _write_impressions(rows: list[tuple[int, ...]]) -> None:
    columns = ("experiment_id", "visitor", "place_id", "day", "arm", "offset", "cards")
    _insert(Impression, columns, _while_running(rows))


def _write_acts(batches: list[tuple[list[Row], list[Row]]]) -> None:
    """Each has acts, and the visitors and items of outcomes, which need their clicks written."""
    columns = ("experiment_id", "visitor", "place_id", "item_id", *Act._fields[3:])
    _insert(Click, columns, _while_running([row for acts, _taken in batches for row in acts]))
    if taken := {pair for _acts, pairs in batches for pair in pairs}:
        visitors, items = (sql.Among(list(set(column))) for column in zip(*taken, strict=True))
        clicks = Click.objects.filter(
            experiment__in=Experiment.objects.running(), visitor__in=visitors, item__in=items
        )
        rows = clicks.filter(joined=False, in_target=False).order_by("pk").values_list(*columns)
        latest = {(r[0], r[1], r[3]): r for r in rows if (r[1], r[3]) in taken}
        _insert(Click, columns, [(*row[:4], True, *row[5:]) for row in latest.values()])


def _while_running(rows: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """A token outlives its experiment by up to a day, but a stopped one's results stay put."""
    running = set(Experiment.objects.running().values_list("pk", flat=True))
    return [row for row in rows if row[0] in running]


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[tuple[int, ...]]) -> None:
    if rows:
        sql.insert(model, dict(zip(columns, zip(*rows, strict=True), strict=True)))
