"""A person says “if you like this, try that”, or takes it back."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds.actions import forget
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Domain, Item, Link, Person, Viewer, domain_of
from recommender.sql import Among

# From one item, so that no one person decides where it leads.
MAX_OWN_LINKS = 5


@transaction.atomic
def add_link(actor: Viewer, domain: Domain, source: Item, target: Item) -> Link:
    """Adding the same one again changes nothing."""
    person = locked_person(actor)
    require_pair(domain, source, target)
    own = Link.objects.filter(person=person, source=source.pk)
    if earlier := own.filter(target=target.pk).first():
        return earlier
    if own.count() >= MAX_OWN_LINKS:
        raise Refused(_("You have named %d for this one. Remove one first.") % MAX_OWN_LINKS)
    domain.mark_changed()
    return Link.objects.create(person=person, source_id=source.pk, target_id=target.pk)


@transaction.atomic
def remove_link(actor: Viewer, domain: Domain, source: Item, target: Item) -> None:
    own = Link.objects.filter(person=locked_person(actor), source=source.pk, target=target.pk)
    if own.delete()[0]:
        domain.mark_changed()


def after_suspension(people: Sequence[int], suspended: bool) -> None:
    """Their links stop counting, or count again."""
    theirs = Link.objects.filter(person__in=Among(people))
    for key in set(theirs.values_list("source__catalogue__key", flat=True)):
        if suspended:
            forget(key)
        else:
            domain_of(key).mark_changed()


def locked_person(actor: Viewer) -> Person:
    """Held until the transaction ends, so that a double submit counts once."""
    people = Person.objects.select_for_update(no_key=True)
    if actor.person_id is None or not (person := people.filter(pk=actor.person_id).first()):
        raise Forbidden(_("Sign in first."))
    return person


def require_pair(domain: Domain, source: Item, target: Item) -> None:
    if source.pk == target.pk:
        raise Refused(_("That is the same one. Choose another."))
    if domain.listed().filter(pk__in=[source.pk, target.pk]).count() < 2:
        raise Unknown(_("One of the two is not listed. Choose another."))
