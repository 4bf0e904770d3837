"""Dismissals, visits and ignored history follow a merged community to its survivor."""

from django.db.models import Exists, OuterRef

from communities.models import Community
from recommender.models import Feedback, Taste
from recommender.models.feedback import DISMISS


def merge(duplicate: Community, survivor: Community) -> None:
    """A dismissal of one does not count against the other for those who are in it."""
    same = {name: OuterRef(name) for name in ("person", "kind", "time")}
    held = Feedback.objects.filter(item=survivor.pk, **same)
    Feedback.objects.filter(~Exists(held), item=duplicate.pk).update(item=survivor.pk)
    Feedback.objects.filter(item=duplicate.pk).delete()
    members = survivor.memberships.current().values("person")
    Feedback.objects.filter(item=survivor.pk, kind=DISMISS, person__in=members).delete()
    for taste in Taste.objects.filter(catalogue=survivor.catalogue_id).exclude(ignored=[]):
        if duplicate.pk in taste.ignored:
            taste.ignored = sorted({*taste.ignored, survivor.pk} - {duplicate.pk})
            taste.save(update_fields=["ignored"])
