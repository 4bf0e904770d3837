"""Rating a topic."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.discussions import rules
from communities.permissions import require_active, require_member
from recommender.errors import Refused


@transaction.atomic
def vote(actor: User, topic_id: int, useful: bool) -> None:
    topic = rules.lock_topic(actor, topic_id)
    require_member(actor, topic.community)
    require_active(topic.community)
    if topic.author_id == actor.person_id:
        raise Refused(_("You cannot rate your own topic."))
    topic.votes.update_or_create(person_id=actor.person_id, defaults={"useful": useful})


@transaction.atomic
def clear_vote(actor: User, topic_id: int) -> None:
    """Even after leaving, or in an archive."""
    rules.lock_topic(actor, topic_id).votes.filter(person=actor.person_id).delete()
