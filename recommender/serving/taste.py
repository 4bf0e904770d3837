"""What a person tells the recommender, and what it notices unless they say no."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Least
from django.utils.translation import gettext as _

from recommender import sql
from recommender.builds.actions import forget
from recommender.errors import Refused
from recommender.models import Category, Domain, Feedback, Item, Person, Taste
from recommender.models.feedback import DISMISS, DWELL, VIEW
from recommender.serving import attribution, buffer
from recommender.serving.circles import CIRCLES
from recommender.serving.filters import categories_in_use

LIMITS = {"interests": 12, "words": 50, "ignored": 500}
MAX_WORD = 40
# Of reading one item in one day.
MOST_SECONDS = 600

# The person, the item, the catalogue's key, the kind, the day as a time, and the amount.
Noticed = tuple[int, int, str, str, int, float]


def taste_of(domain: Domain, person_id: int) -> Taste:
    """Unsaved if they have said nothing yet."""
    stored = Taste.objects.filter(person=person_id, catalogue__key=domain.key).first()
    return stored or Taste(person_id=person_id, catalogue=domain.catalogue())


@transaction.atomic
def change(domain: Domain, person_id: int, **fields: Any) -> Taste:
    """Set any of Taste's fields. Turning `implicit` off also deletes what was noticed."""
    Person.objects.select_for_update(no_key=True).get(pk=person_id)
    taste = taste_of(domain, person_id)
    if "interests" in fields:
        fields["interests"] = _categories(domain, fields["interests"], taste.interests)
    _check(fields)
    if taste.implicit and fields.get("implicit") is False:
        _of(domain, person_id).filter(kind__in=(VIEW, DWELL)).delete()
        forget(domain.key)
    for name, value in fields.items():
        setattr(taste, name, value)
    taste.save()
    return taste


@transaction.atomic
def dismiss(domain: Domain, person_id: int, item: Item) -> None:
    Feedback.objects.get_or_create(person_id=person_id, item_id=item.pk, kind=DISMISS, time=0)
    domain.mark_changed()


@transaction.atomic
def undismiss(domain: Domain, person_id: int, item: Item) -> None:
    dismissals(domain, person_id).filter(item=item.pk).delete()
    domain.mark_changed()


def forget_visits(domain: Domain, person_id: int, item: Item) -> None:
    _of(domain, person_id).filter(item=item.pk, kind__in=(VIEW, DWELL)).delete()


def dismissals(domain: Domain, person_id: int) -> QuerySet[Feedback]:
    return _of(domain, person_id).filter(kind=DISMISS)


def notice_visit(domain: Domain, person_id: int, item_id: int) -> None:
    """Counts once a day, so it is coming back that adds up."""
    buffer.put(_write, (person_id, item_id, domain.key, VIEW, _today(), 1.0))


def notice_reading(domain: Domain, person_id: int, item_id: int, seconds: float) -> None:
    buffer.put(_write, (person_id, item_id, domain.key, DWELL, _today(), seconds))


def _write(noticed: list[Noticed]) -> None:
    """Skips whoever has opted out, or has been erased since."""
    people = Person.objects.filter(pk__in=sql.Among([row[0] for row in noticed]))
    present = set(people.values_list("pk", flat=True))
    opted_out = Taste.objects.filter(person__in=people, implicit=False)
    unwatched = set(opted_out.values_list("person", "catalogue__key"))
    totals: Counter[tuple[int, int, str, int]] = Counter()
    for person, item, catalogue, kind, day, amount in noticed:
        if person in present and (person, catalogue) not in unwatched:
            totals[person, item, kind, day] += amount  # type: ignore[assignment]
    names = ("person_id", "item_id", "kind", "time")
    added = []
    for key, amount in totals.items():
        row = (
            Feedback.objects.filter(**dict(zip(names, key, strict=True)))
            if key[2] == DWELL
            else None
        )
        if row is None or not row.update(value=Least(F("value") + amount, float(MOST_SECONDS))):
            added.append((*key, min(amount, MOST_SECONDS) if key[2] == DWELL else 1.0))
    if added:
        sql.insert(Feedback, dict(zip((*names, "value"), zip(*added, strict=True), strict=True)))


def _today() -> int:
    return attribution.today() * attribution.DAY * 1_000_000


def _of(domain: Domain, person_id: int) -> QuerySet[Feedback]:
    return Feedback.objects.filter(person=person_id, item__catalogue__key=domain.key)


def _categories(domain: Domain, names: Iterable[str], held: list[str]) -> list[str]:
    known = {Category.key_of(name): name for name in (*held, *categories_in_use(domain))}
    if unknown := [name for name in names if Category.key_of(name) not in known]:
        raise Refused(_("There is no category “%(name)s”.") % {"name": unknown[0]})
    return list(dict.fromkeys(known[Category.key_of(name)] for name in names))


def _check(fields: dict[str, Any]) -> None:
    for name, limit in LIMITS.items():
        if len(fields.get(name, ())) > limit:
            raise Refused(_("Choose at most %(limit)d of these.") % {"limit": limit})
    for word, weight in fields.get("words", {}).items():
        if not (word.isalnum() and len(word) <= MAX_WORD and weight in (-1, 1)):
            raise Refused(_("Give single words of up to %d letters, as 1 or -1.") % MAX_WORD)
    if not set(fields.get("favoured", ())) <= set(CIRCLES):
        raise Refused(_("You can favour: %s.") % ", ".join(CIRCLES))
