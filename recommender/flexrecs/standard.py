"""The relations that every catalogue has, made from the engine's own signals."""

from collections.abc import Callable
from typing import Any, cast

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.fields.json import KT
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recommender.builds.signals import Origin, rating_sources, sources
from recommender.flexrecs.relations import (
    ITEM,
    NUMBER,
    PERSON,
    RELATIONS,
    TEXT,
    Ask,
    Column,
    Relation,
    private,
)
from recommender.models import SITE_REALM, Block, Domain, Friendship, Item, Person
from recommender.models.people import friends_of, suspended_people

Rows = list[QuerySet[Any, Any]]


def relations_of(domain: Domain) -> dict[str, Relation]:
    """By name, without `me` and `seeds`, which the compiler takes from the others."""

    def of_items(*fields: str) -> Callable[[Ask], QuerySet[Any, Any]]:
        return lambda ask: domain.listed().values_list(*fields)

    rating = private(*domain.scale) if domain.scale else Column("number", private=True)
    everyone = Person.objects.filter(realm=domain.realm, suspended=False)
    return {
        "items": Relation(
            {"item": ITEM, "key": TEXT, "title": TEXT, "language": TEXT, "size": NUMBER},
            of_items("pk", "key", "title", "language", "size"),
            description=gettext_noop("Everything that can be recommended."),
        ),
        "categories": Relation(
            {"item": ITEM, "category": TEXT},
            lambda ask: Item.categories.through.objects.values_list("item", "category__name"),
            unique=True,
            description=gettext_noop("The categories of each item."),
        ),
        "subject": Relation(
            {"item": ITEM},
            lambda ask: Item.objects.filter(pk=ask.item).values_list("pk"),
            description=gettext_noop("The item that the list is about."),
        ),
        "likes": Relation(
            {"person": PERSON, "item": ITEM},
            lambda ask: _likes(domain),
            unique=bool(domain.memberships),
            sized=True,
            description=gettext_noop("Who joined, took or chose what."),
        ),
        "ratings": Relation(
            {"person": PERSON, "item": ITEM, "rating": rating},
            lambda ask: _ratings(domain),
            unique=True,
            description=gettext_noop("Overall ratings."),
        ),
        "people": Relation(
            {"person": PERSON, "country": TEXT, "age_band": TEXT},
            lambda ask: everyone.values_list(
                "pk", KT("attributes__country"), KT("attributes__age_band")
            ),
            description=gettext_noop("Everyone, with what they have said of themselves."),
        ),
        "friends": Relation(
            {"person": PERSON},
            lambda ask: friends_of(ask.person),
            shared=True,
            description=gettext_noop("The asker’s friends."),
        ),
        "friends_of_friends": Relation(
            {"person": PERSON},
            _further,
            description=gettext_noop(
                "The friends of the asker’s friends, without the asker’s own."
            ),
        ),
    } | RELATIONS.get(domain.key, {})


def reference(domain: Domain) -> list[dict[str, Any]]:
    """Every relation's `name`, `description`, and the types of its `columns`."""
    known = relations_of(domain)
    own = {name: its for name, its in known["people"].columns.items() if name != "person"}
    known["me"] = Relation(own, description=gettext_noop("The asker. Extend it to compare them."))
    seeds = gettext_noop("The subject or, in a person’s list, what they have chosen.")
    known["seeds"] = Relation({"item": ITEM}, description=seeds)
    return [
        {
            "name": name,
            "description": relation.description and _(relation.description),
            "columns": {
                column: f"private {its.type}" if its.private else its.type
                for column, its in relation.columns.items()
            },
        }
        for name, relation in sorted(known.items())
    ]


def _likes(domain: Domain) -> Rows:
    """A rating of any value counts: leaving out the low ones would tell who gave them."""
    wanted = [Origin.FEEDBACK, Origin.IMPORTED_RATING, Origin.RATING]
    return [
        _own(domain, rows).values_list(signal.person, signal.item)
        for origin, signal, rows, *_rest in sources(domain)
        if origin in ([Origin.JOIN] if domain.memberships else wanted)
    ]


def _ratings(domain: Domain) -> Rows:
    imported, *own = rating_sources(domain)
    for source in own:
        same = {source.signal.person: OuterRef("person"), source.signal.item: OuterRef("item")}
        imported = imported._replace(rows=imported.rows.filter(~Exists(source.rows.filter(**same))))
    return [
        _own(domain, rows).values_list(signal.person, signal.item, cast(F, amount))
        for _origin, signal, rows, amount, _time in (imported, *own)
    ]


def _own(domain: Domain, rows: QuerySet[Any]) -> QuerySet[Any]:
    """These tables hold every catalogue's rows, and a third party writes its own workflows."""
    return rows if domain.realm == SITE_REALM else rows.filter(item__catalogue__key=domain.key)


def _further(ask: Ask) -> Rows:
    friends = friends_of(ask.person)
    left_out = (
        friends,
        suspended_people(),
        Block.objects.filter(person=ask.person).values("blocked"),
        Block.objects.filter(blocked=ask.person).values("person"),
    )
    found = []
    for near, far in (("first", "second"), ("second", "first")):
        rows = Friendship.objects.current().filter(**{f"{near}__in": friends})
        for people in left_out:
            rows = rows.exclude(**{f"{far}__in": people})
        found.append(rows.values_list(far))
    return found
