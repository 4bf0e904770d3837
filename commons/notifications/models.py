from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from recommender.models import DOMAINS, Item, Person, Viewer
from recommender.models.people import Block, suspended_people

MAX_TEXT = 600


class NotificationQuerySet(models.QuerySet["Notification"]):
    def visible_to(self, viewer: Viewer) -> "NotificationQuerySet":
        """The viewer's own, less those about what they may no longer see."""
        may_open = Q(item=None)
        for domain in DOMAINS.values():
            may_open |= Q(Exists(domain.visible_to(viewer).filter(pk=OuterRef("item"))))
        me, actor = viewer.person_id, OuterRef("actor")
        apart = Block.objects.filter(Q(person=me, blocked=actor) | Q(person=actor, blocked=me))
        own = self.filter(may_open, ~Exists(apart), person=me)
        return own.exclude(actor__in=suspended_people())

    def unread(self) -> "NotificationQuerySet":
        return self.filter(read=False)


class Notification(models.Model):
    """One event, told to one person. Those of one thread are shown and counted as one."""

    person = models.ForeignKey(Person, models.CASCADE, "notifications", db_index=False)
    actor = models.ForeignKey(Person, models.CASCADE, "+", null=True)
    item = models.ForeignKey(Item, models.CASCADE, "+", null=True)
    thread = models.CharField(max_length=64, db_index=True)
    title = models.CharField(max_length=MAX_TEXT, blank=True)
    text = models.CharField(max_length=MAX_TEXT)
    url = models.TextField()
    created = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)
    to_mail = models.BooleanField(default=False)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["person", "thread"], name="notifications_of"),
            models.Index(fields=["person"], condition=Q(read=False), name="unread_notifications"),
            models.Index(
                fields=["person"], condition=Q(to_mail=True), name="notifications_to_mail"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.text}: {self.title}" if self.title else self.text


class Subscription(models.Model):
    """A person's wish to get their notifications by mail."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    # No mail before this. Moving it on is also how a worker claims the person.
    next_mail = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.person)
