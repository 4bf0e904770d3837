"""Topics, their posts, and how far each person has read."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.site.paths import path_to
from communities.models.community import Community
from recommender.models import Person, Viewer
from recommender.models.people import suspended_people

MAX_TITLE = 150
POSTS_PER_PAGE = 20


class TopicQuerySet(models.QuerySet["Topic"]):
    def shown(self) -> "TopicQuerySet":
        """Those that the readers of their community see."""
        return self.exclude(author__in=suspended_people()).filter(~_opens_with_spam("pk"))

    def visible_to(self, viewer: Viewer) -> "TopicQuerySet":
        return self.shown().filter(_may_open(viewer, "community"))


class Topic(models.Model):
    """A conversation. Its title belongs to its opening post, and is emptied with it."""

    community = models.ForeignKey(Community, models.CASCADE, "topics", db_index=False)
    author = models.ForeignKey(Person, models.SET_NULL, "topics", null=True)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    pinned = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    last_posted = models.DateTimeField(default=timezone.now)
    last_number = models.IntegerField(default=0)

    objects = TopicQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["community", "-pinned", "-last_posted", "-id"], name="topic_order")
        ]

    def __str__(self) -> str:
        return self.title or _("Untitled topic")

    def get_absolute_url(self) -> str:
        return path_to("topic", self.pk)


class PostQuerySet(models.QuerySet["Post"]):
    def shown(self) -> "PostQuerySet":
        """Those that the readers of their topic see."""
        return self.filter(deleted=False).exclude(spam=True).exclude(author__in=suspended_people())

    def visible_to(self, viewer: Viewer) -> "PostQuerySet":
        shown = self.shown().exclude(topic__author__in=suspended_people())
        return shown.filter(~_opens_with_spam("topic"), _may_open(viewer, "topic__community"))


class Post(models.Model):
    """A deleted post keeps its number and loses its text, so that no other changes page."""

    topic = models.ForeignKey(Topic, models.CASCADE, "posts", db_index=False)
    # From 1, which is the opening post.
    number = models.IntegerField()
    author = models.ForeignKey(Person, models.SET_NULL, "posts", null=True, db_index=False)
    text = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    edited = models.DateTimeField(null=True)
    deleted = models.BooleanField(default=False)
    # The label that an import gave it. True hides it, and with an opening post its topic.
    spam = models.BooleanField(null=True)
    # It was imported without a time, so `created` is only when that happened.
    undated = models.BooleanField(default=False, db_default=False)

    objects = PostQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["topic", "number"], name="post_number"),
            models.CheckConstraint(
                condition=models.Q(deleted=False) | models.Q(text=""), name="deleted_text_is_gone"
            ),
        ]
        indexes = [models.Index(fields=["author", "created"], name="posts_by")]

    def __str__(self) -> str:
        return f"{self.topic} #{self.number}"

    def get_absolute_url(self) -> str:
        """A lasting address, which redirects to `place`."""
        return path_to("post", self.pk)

    @property
    def is_opening(self) -> bool:
        return self.number == 1

    @property
    def place(self) -> str:
        page = (self.number - 1) // POSTS_PER_PAGE + 1
        query = f"?page={page}" if page > 1 else ""
        return f"{path_to('topic', self.topic_id)}{query}#post-{self.number}"


class Reading(models.Model):
    """How far a person has read a topic, and whether they want to hear of replies."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    topic = models.ForeignKey(Topic, models.CASCADE, "readings")
    # The number of the furthest post that they were shown.
    seen = models.IntegerField(default=0)
    # False is muted. None is no choice yet, which posting turns into True.
    following = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "topic"], name="one_reading")]

    def __str__(self) -> str:
        return f"{self.person} reads {self.topic}"


class WithdrawnPost(models.Model):
    """The fingerprint of a post before it was edited or deleted, so that no import restores it."""

    person = models.ForeignKey(Person, models.CASCADE, "+")
    fingerprint = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.fingerprint


def _opens_with_spam(topic: str) -> models.Exists:
    return models.Exists(Post.objects.filter(topic=models.OuterRef(topic), number=1, spam=True))


def _may_open(viewer: Viewer, community: str) -> models.Exists:
    return models.Exists(Community.objects.visible_to(viewer).filter(pk=models.OuterRef(community)))
