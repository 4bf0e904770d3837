"""Star ratings of a community by its members."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.domain import DOMAIN
from communities.models import Community
from communities.models.community import recount_ratings
from communities.models.rating import STARS
from communities.permissions import require_active, require_member
from recommender.errors import Refused


@transaction.atomic
def rate(actor: User, community: Community, stars: int) -> None:
    community = Community.objects.lock(community)
    require_member(actor, community)
    require_active(community)
    if stars not in STARS:
        raise Refused(_("Give between 1 and 5 stars."))
    community.ratings.update_or_create(
        person=actor.person, defaults={"stars": stars, "rated": timezone.now()}
    )
    recount_ratings([community.pk])
    DOMAIN.mark_changed()


@transaction.atomic
def clear_rating(actor: User, community: Community) -> None:
    community = Community.objects.lock(community)
    community.ratings.filter(person=actor.person_id).delete()
    recount_ratings([community.pk])
    DOMAIN.mark_changed()
