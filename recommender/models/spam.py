"""What people wrote about items, and what moderators decided about the people."""

import hashlib
import unicodedata
from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

from recommender.models.catalogue import Item
from recommender.models.people import Person

MAX_POST = 10_000


def fingerprint(text: str, time: datetime | None) -> str:
    """Tells one post of a person from another, whatever a file did to its white space."""
    words = unicodedata.normalize("NFC", " ".join(text.split())).strip("\ufeff\u200b ")
    moment = time.astimezone(UTC).isoformat() if time else ""
    return hashlib.blake2b(f"{moment} {words}".encode(), digest_size=16).hexdigest()


class Post(models.Model):
    """Of a catalogue whose client keeps no posts of its own. Only moderators read it."""

    person = models.ForeignKey(Person, models.CASCADE, "+")
    item = models.ForeignKey(Item, models.CASCADE, "+")
    text = models.TextField()
    time = models.DateTimeField(null=True)
    # The label that it came with, if any.
    spam = models.BooleanField(null=True)

    def __str__(self) -> str:
        return f"{self.person} on {self.item}"


class Verdict(models.Model):
    """Whether someone is a spammer. It outlives an undo, so that no import repeats the mistake."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    # None is undecided.
    spam = models.BooleanField(null=True)
    # It follows from the labels on their posts, and changes with those.
    imported = models.BooleanField(default=False)
    # They are suspended for this alone, so taking it back lets them in again.
    suspends = models.BooleanField(default=False)
    judge = models.ForeignKey(Person, models.SET_NULL, "+", null=True)
    time = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The verdict on {self.person}"
