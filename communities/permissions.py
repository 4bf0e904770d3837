"""Who may do what to a community. Pages ask `may_…`, and actions insist with `require_…`."""

from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.models import Community
from recommender.errors import Forbidden
from recommender.models import Viewer


def require_owner(actor: User, community: Community) -> None:
    membership = community.membership_of(Viewer.of(actor))
    if not (actor.is_staff or (membership and membership.is_owner)):
        raise Forbidden(_("Only the community’s owners can do this."))
