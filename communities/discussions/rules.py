"""Finding a topic or a post, and who may write there."""

from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.notifications.actions import Thread
from communities.models import Community, Post, Topic
from communities.permissions import may_manage, require_active, require_member
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Person, Viewer

# The name under which posts are reported.
POST = "post"


def find_topic(viewer: Viewer, topic_id: int) -> Topic:
    found = Topic.objects.visible_to(viewer).select_related("community").filter(pk=topic_id).first()
    if found is None:
        raise Unknown(_("There is no such topic."))
    return found


def find_post(viewer: Viewer, post_id: int) -> Post:
    posts = Post.objects.visible_to(viewer).select_related("topic__community", "author")
    found = posts.filter(pk=post_id).first()
    if found is None:
        raise Unknown(_("There is no such post."))
    return found


def lock_topic(actor: User, topic_id: int) -> Topic:
    """The topic as it is under its community's lock, where bans and merges queue too."""
    Community.objects.lock(find_topic(Viewer.of(actor), topic_id).community)
    return find_topic(Viewer.of(actor), topic_id)


def lock_post(actor: User, post_id: int) -> Post:
    Community.objects.lock(find_post(Viewer.of(actor), post_id).topic.community)
    return find_post(Viewer.of(actor), post_id)


def require_writer(actor: User, community: Community, topic: Topic | None = None) -> None:
    """Members write. In a locked topic, only the owners and moderators among them do."""
    require_active(community)
    require_member(actor, community)
    if Person.objects.filter(pk=actor.person_id, suspended=True).exists():
        raise Forbidden(_("Your account is suspended."))
    if topic and topic.locked and not may_manage(actor, community):
        raise Refused(_("This topic is locked."))


def require_author(actor: User, post: Post) -> None:
    """Not even staff may put words in someone's mouth."""
    if post.author_id != actor.person_id:
        raise Forbidden(_("Only its author can edit a post."))


def thread_of(topic: Topic) -> Thread:
    return Thread(thread_key(topic.pk), str(topic))


def thread_key(topic_id: int) -> str:
    return f"topic:{topic_id}"
