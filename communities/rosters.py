"""Lists of a community's people, and of a person's invitations, for pages and endpoints alike."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.models import Community, Membership
from communities.models.membership import MembershipQuerySet
from communities.permissions import require_manager
from recommender.errors import Unknown
from recommender.models import SITE_REALM, Person, Viewer
from recommender.models.people import kept_apart, suspended_people

MAX_SEARCH = 100


def members(viewer: Viewer, community_id: int, name: str = "") -> QuerySet[Membership]:
    """In the order of the index, and with people fetched afterwards, so any page is quick."""
    rows = _shown(viewer, community_id).order_by("-person_id")
    for word in name.replace("\0", " ")[:MAX_SEARCH].split():
        rows = rows.filter(person__name__icontains=word)
    return rows.prefetch_related("person")


def team(viewer: Viewer, community_id: int) -> QuerySet[Membership]:
    """The owners and moderators whom the member list shows."""
    return _by_rank(_shown(viewer, community_id).managing())


def whole_team(actor: User, community: Community) -> QuerySet[Membership]:
    """Managers know each other, hidden or not."""
    require_manager(actor, community)
    return _by_rank(community.memberships.managing())


def requests(actor: User, community: Community) -> QuerySet[Membership]:
    require_manager(actor, community)
    return _oldest_first(community.memberships.requested().exclude(person__in=suspended_people()))


def invitations(actor: User, community: Community) -> QuerySet[Membership]:
    require_manager(actor, community)
    return _oldest_first(community.memberships.invited())


def bans(actor: User, community: Community) -> QuerySet[Membership]:
    require_manager(actor, community)
    return community.memberships.banned().select_related("person").order_by("person__name", "pk")


def own_invitations(actor: User) -> QuerySet[Membership]:
    invited = Membership.objects.invited().of(Viewer.of(actor))
    return invited.select_related("community").order_by("-joined", "pk")


def inviting(actor: User, slug: str) -> Community:
    """The community behind one of the actor's invitations. They may not be able to open it yet."""
    theirs = Membership.objects.of(Viewer.of(actor)).filter(community__slug=slug)
    # A member's too, so that accepting twice is no error.
    if found := (theirs.invited() | theirs.current()).first():
        return found.community
    raise Unknown(_("There is no such invitation."))


def find_person(person_id: int) -> Person:
    if person := Person.objects.filter(realm=SITE_REALM, pk=person_id).first():
        return person
    raise Unknown(_("There is no such person."))


def _shown(viewer: Viewer, community_id: int) -> MembershipQuerySet:
    rows = Membership.objects.counted().filter(community=community_id)
    return rows.exclude(person__in=kept_apart(viewer.person_id))


def _by_rank(rows: QuerySet[Membership]) -> QuerySet[Membership]:
    return rows.select_related("person").order_by("-role", "pk")


def _oldest_first(rows: QuerySet[Membership]) -> QuerySet[Membership]:
    return rows.select_related("person").order_by("joined", "pk")
