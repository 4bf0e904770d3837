"""Staff choose seeds, and volunteers name the right recommendations for them."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Forbidden, Refused, Unknown
from recommender.links.actions import locked_person, require_pair
from recommender.models import DOMAINS, Answer, Catalogue, Domain, Item, Seed, Viewer
from recommender.models.domain import require_staff
from recommender.models.links import MAX_SEEDS

MAX_OWN_ANSWERS = 30


class Question(NamedTuple):
    seed: Item
    # The viewer's own. Nobody sees another's, so that each judges alone.
    answers: list[Item]


def questions(actor: Viewer, domain: Domain) -> list[Question]:
    _require_volunteer(actor, domain)
    own = Answer.objects.filter(person=actor.person_id, item__in=domain.listed().values("pk"))
    given = defaultdict(list)
    for each in own.select_related("item").order_by("pk"):
        given[each.seed_id].append(each.item)
    return [Question(seed, given[seed.pk]) for seed in seeds_of(domain)]


def seeds_of(domain: Domain) -> QuerySet[Item]:
    return domain.listed().filter(pk__in=Seed.objects.values("pk")).order_by("title", "pk")


@transaction.atomic
def add_answer(actor: Viewer, domain: Domain, seed_key: str, key: str) -> None:
    """Giving the same one again changes nothing."""
    _require_volunteer(actor, domain)
    person, seed, item = locked_person(actor), _listed(domain, seed_key), _listed(domain, key)
    if not Seed.objects.filter(item=seed.pk).exists():
        raise Unknown(_("No answers are wanted for that one."))
    require_pair(domain, seed, item)
    own = Answer.objects.filter(person=person, seed=seed.pk, item__in=domain.listed().values("pk"))
    if own.exclude(item=item.pk).count() >= MAX_OWN_ANSWERS:
        raise Refused(_("You have named %d for this one. Remove one first.") % MAX_OWN_ANSWERS)
    Answer.objects.get_or_create(person=person, seed_id=seed.pk, item_id=item.pk)


@transaction.atomic
def remove_answer(actor: Viewer, domain: Domain, seed_key: str, key: str) -> None:
    _require_volunteer(actor, domain)
    seed, item = _listed(domain, seed_key), _listed(domain, key)
    Answer.objects.filter(person=locked_person(actor), seed=seed.pk, item=item.pk).delete()


@transaction.atomic
def add_seed(actor: Viewer, domain: Domain, key: str) -> None:
    require_staff(actor)
    catalogue, item = Catalogue.objects.lock(domain.key), _listed(domain, key)
    if Seed.objects.filter(item__catalogue=catalogue).exclude(item=item.pk).count() >= MAX_SEEDS:
        raise Refused(_("A catalogue has at most %d seeds.") % MAX_SEEDS)
    Seed.objects.get_or_create(item_id=item.pk)


def remove_seed(actor: Viewer, domain: Domain, key: str) -> None:
    """Its answers are kept, and count again if it is chosen again."""
    require_staff(actor)
    Seed.objects.filter(item=_listed(domain, key).pk).delete()


def _require_volunteer(actor: Viewer, domain: Domain) -> None:
    if actor.person_id is None:
        raise Forbidden(_("Sign in first."))
    if domain.key not in DOMAINS and not actor.is_staff:
        raise Forbidden(_("Only staff can see the items of that catalogue."))


def _listed(domain: Domain, key: str) -> Item:
    keys = [] if "\0" in key else domain.current_keys([key])
    if item := domain.listed().filter(key__in=keys).first():
        return item
    raise Unknown(_("There is no such item. Search for it again."))
