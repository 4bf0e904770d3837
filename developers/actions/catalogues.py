"""A developer's own catalogues."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from developers.models import Developer
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Catalogue, Viewer, domain_of
from recommender.models.catalogue import CatalogueQuerySet
from recommender.models.domains import RESERVED
from recommender.tenants.settings import read_title


@transaction.atomic
def create(actor: User, key: str, title: str = "") -> Catalogue:
    """Creating one's own again returns it."""
    developer = Developer.objects.select_for_update().filter(person=actor.person_id).first()
    if developer is None or not developer.is_approved:
        raise Forbidden(_("Staff must approve you as a developer first."))
    own = Catalogue.objects.filter(owner=actor.person_id)
    if existing := own.filter(key=key).first():
        return existing
    if own.count() >= developer.max_catalogues:
        raise Refused(
            _("You can have %d catalogues. Delete one, or ask staff for more.")
            % developer.max_catalogues
        )
    taken = Refused(_("The name “%s” is taken. Choose another.") % key)
    if key.lower() in RESERVED:
        raise taken
    facts = {
        "title": read_title(title),
        "owner_id": actor.person_id,
        **developer.catalogue_quotas(),
    }
    catalogue, is_new = Catalogue.objects.get_or_create(
        facts, key=domain_of(key, may_be_new=True).key
    )
    if not is_new:
        raise taken
    return catalogue


def managed(actor: User, key: str) -> tuple[Catalogue, Viewer]:
    """The catalogue, and the actor as its manager. Staff manage those that no developer owns."""
    catalogue = of(actor).filter(key=key).first()
    if catalogue is None:
        raise Unknown(_("You have no such catalogue."))
    return catalogue, Viewer(actor.person_id, manages=key)


def managed_while_open(actor: User, key: str) -> tuple[Catalogue, Viewer]:
    catalogue, manager = managed(actor, key)
    if catalogue.state != Catalogue.State.OPEN:
        raise Forbidden(_("Staff have withdrawn your access. You can still export or delete."))
    return catalogue, manager


def of(actor: User) -> CatalogueQuerySet:
    own = Catalogue.objects.filter(owner=actor.person_id)
    if actor.is_staff:
        own |= Catalogue.objects.filter(owner=None).exclude(key__in=RESERVED)
    return own.exclude(state=Catalogue.State.DELETED).order_by("key")
