"""Dismissals, visits and imported ratings follow a merged community to its survivor."""

from communities.models import Community
from recommender.models import Feedback
from recommender.models.feedback import DISMISS
from recommender.people.moving import move_signals


def merge(duplicate: Community, survivor: Community) -> None:
    """A dismissal of one does not count against the other for those who are in it."""
    move_signals(duplicate, survivor)
    members = survivor.memberships.current().values("person")
    Feedback.objects.filter(item=survivor.pk, kind=DISMISS, person__in=members).delete()
