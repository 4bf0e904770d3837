"""Starting a topic, replying and editing."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.actions import reports
from commons.notifications.actions import notify, retitle
from communities import newcomers
from communities.discussions import rules
from communities.discussions.described import remember_withdrawn
from communities.domain import DOMAIN
from communities.models import Community, Post, Reading, Topic
from communities.models.discussion import MAX_TITLE, PostQuerySet
from recommender.errors import Refused
from recommender.models.spam import MAX_POST

# The same words in the same place within this time are a double click or a retry.
REPEAT = timedelta(minutes=2)
# The most posts that one person may write in each span of time.
RATE_LIMITS = {timedelta(minutes=1): 6, timedelta(hours=1): 60}


@transaction.atomic
def start_topic(actor: User, community: Community, title: str, text: str) -> Post:
    """Returns the opening post."""
    community = Community.objects.lock(community)
    rules.require_writer(actor, community)
    title, text = _clean_title(title), clean_text(text)
    same = _just_said(actor, text).filter(number=1, topic__community=community, topic__title=title)
    if repeated := same.first():
        return repeated
    topic = Topic.objects.create(community=community, author_id=actor.person_id, title=title)
    return _append(actor, topic, text)


@transaction.atomic
def reply(actor: User, topic_id: int, text: str) -> Post:
    topic = rules.lock_topic(actor, topic_id)
    rules.require_writer(actor, topic.community, topic)
    text = clean_text(text)
    if repeated := _just_said(actor, text).filter(topic=topic).first():
        return repeated
    post = _append(actor, topic, text)
    announce(post)
    return post


@transaction.atomic
def edit(actor: User, post_id: int, text: str | None = None, title: str | None = None) -> Post:
    """Only the opening post has a `title`. No earlier version is kept."""
    post = rules.lock_post(actor, post_id)
    topic = post.topic
    rules.require_author(actor, post)
    rules.require_writer(actor, topic.community, topic)
    text = post.text if text is None else clean_text(text)
    title = _clean_title(title) if post.is_opening and title is not None else topic.title
    if (text, title) == (post.text, topic.title):
        return post
    newcomers.allow_links(actor, text, before=post.text)
    remember_withdrawn(Post.objects.filter(pk=post.pk))
    post.text, post.edited = text, timezone.now()
    post.save(update_fields=["text", "edited"])
    if title != topic.title:
        topic.title = title
        topic.save(update_fields=["title"])
        retitle(rules.thread_of(topic))
    reports.allow_again(rules.POST, post.pk)
    DOMAIN.mark_changed()
    return post


def announce(post: Post) -> None:
    """Tell the topic's followers of a reply."""
    notify(
        post.topic.readings.filter(following=True).values_list("person", flat=True),
        _("%(name)s replied") % {"name": post.author},
        post.get_absolute_url(),
        actor=post.author,
        item=post.topic.community,
        thread=rules.thread_of(post.topic),
    )


def clean_text(text: str) -> str:
    # Leading spaces stay, because they can start a block of code.
    text = text.replace("\r\n", "\n").replace("\0", "").lstrip("\n").rstrip()
    if not text:
        raise Refused(_("Write something first."))
    if len(text) > MAX_POST:
        message = _("A post holds up to %(limit)d characters, and this one has %(count)d.")
        raise Refused(message % {"limit": MAX_POST, "count": len(text)})
    return text


def _clean_title(title: str) -> str:
    title = " ".join(title.replace("\0", "").split())
    if not 0 < len(title) <= MAX_TITLE:
        raise Refused(_("Give the topic a title of up to %d characters.") % MAX_TITLE)
    return title


def _since(actor: User, span: timedelta) -> PostQuerySet:
    return Post.objects.filter(author=actor.person_id, created__gt=timezone.now() - span)


def _just_said(actor: User, text: str) -> PostQuerySet:
    return _since(actor, REPEAT).filter(text=text)


def _append(actor: User, topic: Topic, text: str) -> Post:
    if any(_since(actor, span).count() >= most for span, most in RATE_LIMITS.items()):
        raise Refused(_("You are posting very quickly. Wait a little, and send it again."))
    newcomers.allow_post(actor, text)
    post = topic.posts.create(number=topic.last_number + 1, author=actor.person, text=text)
    topic.last_number, topic.last_posted = post.number, post.created
    topic.save(update_fields=["last_number", "last_posted"])
    Reading.objects.get_or_create(person_id=actor.person_id, topic=topic)
    topic.readings.filter(person=actor.person_id, following=None).update(following=True)
    own = topic.community.memberships.filter(person=actor.person_id)
    own.update(activity=F("activity") + 1, edited=True)
    DOMAIN.mark_changed()
    return post
