"""Writing searches' clicks, through the buffer."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.utils import timezone

from recommender import sql
from recommender.clicks.part import CLICKS
from recommender.clicks.tokens import Offer, read
from recommender.errors import Unknown
from recommender.models import Domain, Part, Person, SearchClick, SearchQuery, Viewer, domain_of
from recommender.serving import buffer
from recommender.serving.attribution import today, visitor_of

# The parameter that holds the token in a link from the search page.
PARAMETER = "found"
# A change makes every part due, and one more click on a known query is not worth that so soon.
MAY_WAIT = timedelta(hours=1)


def count_visit(domain: Domain, request: Any, token: str) -> None:
    """Count a click by whoever is asking, if the token is theirs and they are no crawler."""
    offer = read(token)
    if offer and offer.person == Viewer.of(request.user).person_id and visitor_of(request):
        buffer.put(_write, (domain.key, offer))


def count_link(domain: Domain, request: Any) -> None:
    """For an item's page, which may have been opened from the search page."""
    count_visit(domain, request, request.GET.get(PARAMETER, ""))


def count_report(domain: Domain, token: str) -> None:
    """A catalogue's key reports the click of whomever the search was for."""
    if offer := read(token):
        buffer.put(_write, (domain.key, offer))


def _write(records: list[tuple[str, Offer]]) -> None:
    by_catalogue = defaultdict(set)
    for key, offer in records:
        by_catalogue[key].add(offer)
    for key, offers in by_catalogue.items():
        try:
            _write_clicks(domain_of(key), offers)
        except Unknown:  # The catalogue was deleted meanwhile.
            continue


def _write_clicks(domain: Domain, offers: set[Offer]) -> None:
    items = domain.listed().filter(pk__in=sql.Among([offer.item for offer in offers]))
    people = Person.objects.filter(pk__in=sql.Among([offer.person or 0 for offer in offers]))
    listed = set(items.values_list("pk", flat=True))
    known = {None, *people.filter(realm=domain.realm).values_list("pk", flat=True)}
    clicks = [offer for offer in offers if offer.item in listed and offer.person in known]
    catalogue, day = domain.catalogue().pk, today()

    # Whoever is signed out adds no query, so nobody can fill the table without an account.
    new = sorted({click.query for click in clicks if click.person})
    columns = {"catalogue_id": [catalogue] * len(new), "pruned": [day] * len(new)}
    sql.insert(SearchQuery, {"text": new, **columns})
    texts = sql.Among([click.query for click in clicks], text=True)
    queries = SearchQuery.objects.filter(catalogue=catalogue, text__in=texts)
    ids = dict(queries.values_list("text", "pk"))
    rows = {(ids[query], item, person) for query, item, person in clicks if query in ids}
    alike = SearchClick.objects.filter(query__in=queries, item__in=items.values("pk"))
    theirs = alike.filter(person__in=people) | alike.filter(person=None)
    if rows := rows.difference(theirs.values_list("query", "item", "person")):
        values = dict(
            zip(("query_id", "item_id", "person_id"), zip(*rows, strict=True), strict=True)
        )
        cleared = queries.filter(pk__in=sql.Among(values["query_id"])).cleared(domain)
        before = cleared.count()
        sql.insert(SearchClick, {**values, "day": [day] * len(rows)})
        if cleared.count() > before or (before and not _is_recent(domain)):
            domain.mark_changed()


def _is_recent(domain: Domain) -> bool:
    parts = Part.objects.filter(build__catalogue__key=domain.key, name=CLICKS.name)
    return parts.filter(build__created__gt=timezone.now() - MAY_WAIT).exists()
