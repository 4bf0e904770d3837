from django.db import models
from django.utils import timezone

from courses.catalogue.models import Instructor
from recommender.models import Person


class Claim(models.Model):
    """A person's word that they are this instructor. It gives no right until staff approve it."""

    instructor = models.ForeignKey(Instructor, models.CASCADE, "claims", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, "+")
    approved = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["instructor", "person"], name="one_claim"),
            models.UniqueConstraint(
                fields=["instructor"], condition=models.Q(approved=True), name="one_teacher"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.person} is {self.instructor}"
