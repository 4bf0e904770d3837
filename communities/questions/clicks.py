"""What became of the clicks on grids, for as long as clicks are kept."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from commons.accounts.models import User
from communities.models import Community, Membership
from recommender.models import Event
from recommender.serving import attribution
from recommender.sql import Among


class Prospect(NamedTuple):
    """Someone signed in who opened a community that they were not in."""

    community: int
    # Those of the card when it was shown, if that is known.
    source: int | None
    position: int | None
    joined: bool


def events(kind: Event.Kind) -> QuerySet[Event]:
    """Those between listed communities, or duplicates that have been merged into one."""
    listed = Community.objects.listed()
    named = Community.objects.filter(Q(pk__in=listed) | Q(merged_into__in=listed)).values("pk")
    since = attribution.today() - attribution.KEPT_DAYS
    return Event.objects.filter(kind=kind, day__gt=since, item__in=named, place__in=named)


def clicks() -> QuerySet:
    """Each with the `shown_source` and `shown_position` of its view."""
    same = {name: OuterRef(name) for name in ("item", "day", "place", "visitor")}
    view = Event.objects.filter(kind=Event.Kind.VIEW, **same)
    return events(Event.Kind.CLICK).annotate(
        shown_source=Subquery(view.values("source")),
        shown_position=Subquery(view.values("position")),
    )


def prospects() -> list[Prospect]:
    """One for each person and community: the click that led to a join, or else the latest."""
    found: dict[tuple[int, int], Prospect] = {}
    for person, prospect in _of_outsiders():
        earlier = found.get((person, prospect.community))
        if prospect.joined or not (earlier and earlier.joined):
            found[person, prospect.community] = prospect
    return list(found.values())


def _of_outsiders() -> Iterator[tuple[int, Prospect]]:
    """A hidden member is taken for an outsider who did not join, so that no figure shows them."""
    accounts = User.objects.values_list("person", flat=True)
    people = {attribution.visitor_for(person): person for person in accounts}
    duplicates = Community.objects.exclude(merged_into=None)
    merged: dict[int, Any] = dict(duplicates.values_list("pk", "merged_into"))
    columns = ("visitor", "item", "place", "day", "shown_source", "shown_position")
    rows = [row for row in clicks().order_by("day").values_list(*columns) if row[0] in people]
    theirs = Membership.objects.ever_counted().filter(
        person__in=Among(list({people[row[0]] for row in rows}))
    )
    stays = {
        row[:2]: row[2:]
        for row in theirs.values_list("person", "community", "via", "joined", "left")
    }
    for visitor, item, place, day, source, position in rows:
        person, community, date = people[visitor], merged.get(item, item), attribution.date_of(day)
        followed = False
        if stay := stays.get((person, community)):
            via, joined, left = stay
            followed = bool(joined and via == merged.get(place, place) and joined.date() >= date)
            was_in = (not joined or joined.date() <= date) and (not left or left.date() >= date)
            if was_in and not followed:
                continue
        yield person, Prospect(community, source, position, followed)
