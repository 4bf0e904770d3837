from django.db import models

from recommender.models import Person

MAX_NAME = 60


class Sharing(models.Model):
    """What a student lets their friends see. Each holds only while the two are friends."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    # Which courses they have taken, without terms or grades.
    courses = models.BooleanField(default=False)
    # Their stars and pooled grades may count in an average of friends alone.
    opinions = models.BooleanField(default=False)
    # Their advice, as they would see it.
    view = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"What {self.person} shares"

    @classmethod
    def of(cls, person_id: int) -> "Sharing":
        """Unsaved, and allowing nothing, until they make a choice."""
        return cls.objects.filter(pk=person_id).first() or cls(person_id=person_id)


class Preset(models.Model):
    """Saved controls: under a name, or as those that one subject starts with."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # A `Category.key_of`.
    subject = models.CharField(max_length=100, blank=True)
    # Of the advice page.
    query = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("person", "name", "subject", name="one_preset")]

    def __str__(self) -> str:
        return self.name or self.subject
