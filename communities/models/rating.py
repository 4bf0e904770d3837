from django.db import models
from django.utils import timezone

from communities.models.membership import Membership
from recommender.models import Person

STARS = range(1, 6)
# With fewer ratings there is no average, and with fewer than MANY only a rough one.
FEW, MANY = 5, 20


class RatingQuerySet(models.QuerySet["Rating"]):
    def counted(self) -> "RatingQuerySet":
        """Those of people whose membership counts. The others wait for it to count again."""
        return self.filter(models.Exists(Membership.objects.counted().of_outer_row()))


class Rating(models.Model):
    """A member's stars for a community. Only they ever see it."""

    person = models.ForeignKey(Person, models.CASCADE, "community_ratings")
    community = models.ForeignKey("Community", models.CASCADE, "ratings", db_index=False)
    stars = models.SmallIntegerField()
    rated = models.DateTimeField(default=timezone.now)

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["community", "person"], name="one_community_rating"),
            models.CheckConstraint(
                condition=models.Q(stars__range=(STARS[0], STARS[-1])), name="one_to_five_stars"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.person} rates {self.community}"


def shown_average(count: int, total: int) -> float | None:
    """The average that may be published.

    A small group's is rounded to half a star, which blurs what one more rating adds, and stops
    short of 1 and 5, which would say what everyone gave.
    """
    if count < FEW:
        return None
    if count < MANY:
        return min(max(round(2 * total / count) / 2, 1.5), 4.5)
    return round(total / count, 1)
