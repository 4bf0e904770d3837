from django.db import models

from recommender.models import Person


class SurveyAnswer(models.Model):
    """Whether someone is glad that they joined a community. Which one, and when, is not kept."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    # Whether that join came from a recommendation.
    prompted = models.BooleanField()
    # None if they dismissed the question.
    glad = models.BooleanField(null=True)

    def __str__(self) -> str:
        return f"The answer of {self.person}"
