from django.db import models
from django.utils import timezone

from communities.models.community import Community
from communities.models.membership import Membership
from recommender.models import Person

MAX_REASON = 500


class OwnershipRequestQuerySet(models.QuerySet["OwnershipRequest"]):
    def waiting(self) -> "OwnershipRequestQuerySet":
        """Oldest first. One lapses when its member goes, or the community gains an owner."""
        member = Membership.objects.current().present().of_outer_row()
        owner = Membership.objects.in_charge().filter(community=models.OuterRef("community"))
        return self.filter(models.Exists(member), ~models.Exists(owner)).order_by("pk")


class OwnershipRequest(models.Model):
    """A member's offer to run a community that nobody runs. Answering it deletes it."""

    person = models.ForeignKey(Person, models.CASCADE, "ownership_requests")
    community = models.ForeignKey(Community, models.CASCADE, "ownership_requests", db_index=False)
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    created = models.DateTimeField(default=timezone.now)

    objects = OwnershipRequestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["community", "person"], name="one_ownership_request")
        ]

    def __str__(self) -> str:
        return f"{self.person} asks for {self.community}"
