"""Pinning, locking, reporting and deleting."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.actions import reports
from commons.moderation.registry import Content
from commons.notifications.actions import retitle, withdraw
from communities.discussions import rules
from communities.discussions.described import remember_withdrawn
from communities.models import Community, Post, Topic
from communities.models.discussion import PostQuerySet
from communities.permissions import require_active, require_manager
from recommender.errors import Unknown
from recommender.models import Viewer
from recommender.sql import Among


@transaction.atomic
def mark_topic(
    actor: User, topic_id: int, pinned: bool | None = None, locked: bool | None = None
) -> Topic:
    topic = rules.lock_topic(actor, topic_id)
    require_manager(actor, topic.community)
    require_active(topic.community)
    topic.pinned = topic.pinned if pinned is None else pinned
    topic.locked = topic.locked if locked is None else locked
    topic.save(update_fields=["pinned", "locked"])
    return topic


@transaction.atomic
def report(actor: User, post_id: int, reason: str, note: str = "") -> None:
    """Anyone with an account may report what they can read."""
    post = rules.lock_post(actor, post_id)
    community = post.topic.community
    managers = community.memberships.managing().present()
    moderators = list(managers.values_list("person", flat=True))
    queue_url = reverse("community-reports", args=[community.slug])
    reports.report(actor, content_of(post), reason, note, moderators, queue_url)


def content_of(post: Post) -> Content:
    assert post.author, "Only deleted posts lose their author."
    topic, url = post.topic, post.get_absolute_url()
    edited = post.edited is not None
    return Content(
        rules.POST, post.pk, post.author, topic.community, str(topic), post.text, url, edited
    )


@transaction.atomic
def delete_post(actor: User, post_id: int) -> Post:
    """By its author, even one who has left, or by a manager. Other people's replies stay."""
    # Staff also reach the hidden posts of suspended people, from the queue of reports.
    posts = Post.objects.all() if actor.is_staff else Post.objects.visible_to(Viewer.of(actor))
    post = posts.filter(pk=post_id, deleted=False).first()
    if post is None:
        raise Unknown(_("There is no such post."))
    community = Community.objects.lock(post.topic.community)
    if post.author_id != actor.person_id:
        require_manager(actor, community)
    _require_changeable(actor, community)
    remove_posts(Post.objects.filter(pk=post.pk))
    return post


@transaction.atomic
def delete_topic(actor: User, topic_id: int) -> Community:
    """With every reply. Returns where it was."""
    topic = rules.lock_topic(actor, topic_id)
    require_manager(actor, topic.community)
    _require_changeable(actor, topic.community)
    reports.close(rules.POST, list(topic.posts.values_list("pk", flat=True)))
    withdraw([rules.thread_key(topic.pk)])
    remember_withdrawn(Post.objects.filter(topic=topic))
    topic.delete()
    return topic.community


def remove_posts(posts: PostQuerySet) -> None:
    """Wipe their words from every table. A topic goes with the last of its posts."""
    doomed = list(posts.only("topic", "number"))
    ids = [post.pk for post in doomed]
    remember_withdrawn(posts)
    Post.objects.filter(pk__in=Among(ids)).update(text="", deleted=True, edited=None)
    reports.close(rules.POST, ids)
    for post in doomed:
        withdraw([rules.thread_key(post.topic_id)], post.get_absolute_url())
        if post.is_opening:
            Topic.objects.filter(pk=post.topic_id).update(title="", author=None)
            retitle(rules.thread_of(Topic(pk=post.topic_id)))
    topics = Topic.objects.filter(pk__in=Among([post.topic_id for post in doomed]))
    left = Post.objects.filter(topic=OuterRef("pk"), deleted=False).order_by("-number")
    topics.filter(~Exists(left)).delete()
    topics.update(last_posted=Coalesce(Subquery(left.values("created")[:1]), F("created")))


def _require_changeable(actor: User, community: Community) -> None:
    """Staff can still take something down from an archive."""
    if not actor.is_staff:
        require_active(community)
