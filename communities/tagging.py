"""Who may tag a community, and who looks after its tags."""

from django.utils.translation import gettext as _

from communities.models import Community, Membership
from recommender.models import Viewer
from recommender.tags.rules import Rules


def _obstacle(viewer: Viewer, community_id: int) -> str:
    if Community.objects.filter(pk=community_id, archived=True).exists():
        return _("This community is archived, so it cannot be changed.")
    if Membership.objects.banned().filter(person=viewer.person_id, community=community_id).exists():
        return _("You are banned from this community, so you cannot tag it.")
    return ""


def _owns(viewer: Viewer, community_id: int) -> bool:
    own = Membership.objects.current().of(viewer)
    return own.filter(community=community_id, role=Membership.Role.OWNER).exists()


TAG_RULES = Rules(_obstacle, _owns)
