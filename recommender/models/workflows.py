"""The workflows that staff have published."""

from django.db import models
from django.utils import timezone


class WorkflowVersion(models.Model):
    """One text of a workflow. It is never changed or removed, so that staff can go back to it."""

    # A catalogue's key, or blank for every catalogue.
    catalogue = models.CharField(max_length=50, blank=True)
    name = models.CharField(max_length=50)
    number = models.IntegerField()
    source = models.TextField()
    published = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["catalogue", "name", "number"], name="one_version"),
            models.UniqueConstraint(
                fields=["catalogue", "name"],
                condition=models.Q(published=True),
                name="one_published_version",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}, version {self.number}"
