from django.db import models

from communities.models import Community
from recommender.sql import add_to

MAX_KEYWORD = 80


class Budget(models.Model):
    """A community's credits. The column cannot go below zero."""

    community = models.OneToOneField(
        Community, models.CASCADE, primary_key=True, related_name="budget"
    )
    credits = models.PositiveBigIntegerField(default=0)
    spent = models.PositiveBigIntegerField(default=0)
    # Names the latest grant, so that sending it twice grants it once.
    receipt = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"{self.credits} credits of {self.community}"


class Bid(models.Model):
    """The most that a community will pay for a click after a search for the keyword."""

    community = models.ForeignKey(Community, models.CASCADE, "bids")
    keyword = models.CharField(max_length=MAX_KEYWORD)
    amount = models.PositiveSmallIntegerField()
    clicks = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["keyword", "community"], name="one_bid")]

    def __str__(self) -> str:
        return f"{self.amount} on “{self.keyword}”"


class Charge(models.Model):
    """Somebody's click on a community has been paid for. It is kept while a token could repeat."""

    # A keyed hash of the visitor, the community and the day.
    digest = models.CharField(max_length=64, primary_key=True)
    day = models.IntegerField(db_index=True)

    def __str__(self) -> str:
        return self.digest


class Tally(models.Model):
    """One day's searches that found their bids in one way."""

    class Match(models.IntegerChoices):
        NONE = 0
        KEYWORD = 1
        REWRITE = 2

    # Days since 1970, in UTC.
    day = models.IntegerField()
    match = models.SmallIntegerField(choices=Match)
    searches = models.PositiveBigIntegerField(default=0)
    clicks = models.PositiveBigIntegerField(default=0)
    credits = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "match"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.get_match_display()} on day {self.day}"

    @classmethod
    def add(cls, day: int, match: int, **amounts: int) -> None:
        add_to(cls, {"day": day, "match": match}, amounts)
