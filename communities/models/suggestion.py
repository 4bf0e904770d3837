from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from communities.models.community import Community
from recommender.models import Person

MAX_NOTE = 300


class Suggestion(models.Model):
    """A member's idea for a community's grid. It stays once answered, so it cannot be repeated."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    community = models.ForeignKey(Community, models.CASCADE, "suggestions", db_index=False)
    related = models.ForeignKey(Community, models.CASCADE, "+")
    person = models.ForeignKey(Person, models.CASCADE, "suggestions")
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["community", "related", "person"], name="one_suggestion"
            )
        ]

    def __str__(self) -> str:
        return f"{self.related} for {self.community}"
