from django.db import models

from communities.models.membership import Membership
from recommender.models import Person


class VoteQuerySet(models.QuerySet["Vote"]):
    def counted(self) -> "VoteQuerySet":
        """Those of people whose membership counts. The others wait for it to count again."""
        membership = Membership.objects.counted().filter(
            person=models.OuterRef("person"), community=models.OuterRef("topic__community")
        )
        return self.filter(models.Exists(membership))


class Vote(models.Model):
    """A member's rating of a topic: useful, or not for them. Only they ever see it."""

    person = models.ForeignKey(Person, models.CASCADE, "votes", db_index=False)
    topic = models.ForeignKey("Topic", models.CASCADE, "votes", db_index=False)
    useful = models.BooleanField()

    objects = VoteQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "topic"], name="one_vote")]
        indexes = [models.Index(fields=["topic", "id", "person", "useful"], name="latest_votes")]

    def __str__(self) -> str:
        return f"{self.person} rates {self.topic}"
