"""What discussions add to moderation, personal data and merging."""

from collections.abc import Sequence
from typing import Any

from commons.accounts.models import User
from commons.accounts.personal_data import HOLDINGS, Holding
from commons.moderation.actions import reports
from commons.moderation.registry import REPORTABLE, Content, Reportable
from commons.notifications import actions as notifications
from communities.actions.suspension import recount_for
from communities.discussions import rules
from communities.discussions.actions import moderating
from communities.merging import MOVERS
from communities.models import Community, Post, Reading, Topic
from communities.models.discussion import WithdrawnPost
from communities.permissions import require_manager
from recommender.models import Item, Person
from recommender.people.suspension import AFTER_SUSPENSION
from recommender.sql import Among


def register() -> None:
    HOLDINGS.append(Holding("discussions", _export, _erase, _claim))
    HOLDINGS.append(Holding("topic_ratings", _export_votes, move=_claim_votes))
    MOVERS.append(_merge)
    REPORTABLE[rules.POST] = Reportable(_contents, _require_moderator, moderating.delete_post)
    AFTER_SUSPENSION.extend([recount_for, _withdraw_hidden_topics])


def _export(person: Person) -> dict[str, Any]:
    """Of a topic, only a title that the person wrote: they may have lost sight of the rest."""
    posts = person.posts.filter(deleted=False).order_by("pk")
    readings = Reading.objects.filter(person=person).order_by("pk")
    return {
        "topics": list(person.topics.order_by("pk").values("id", "title", "created")),
        "posts": list(posts.values("id", "topic", "text", "created", "edited")),
        "reading": list(readings.values("topic", "seen", "following")),
    }


def _erase(person: Person) -> None:
    moderating.remove_posts(Post.objects.filter(author=person, deleted=False))


def _claim(imported: Person, claimant: Person) -> None:
    imported.topics.update(author=claimant)
    imported.posts.update(author=claimant)
    WithdrawnPost.objects.filter(person=imported).update(person=claimant)


def _export_votes(person: Person) -> list[Any]:
    return list(person.votes.order_by("pk").values("topic", "useful"))


def _claim_votes(imported: Person, claimant: Person) -> None:
    """The claimant's own rating stands, and none is kept of a topic that is now theirs."""
    imported.votes.exclude(topic__in=claimant.votes.values("topic")).update(person=claimant)
    claimant.votes.filter(topic__author__in=[imported, claimant]).delete()


def _merge(duplicate: Community, survivor: Community) -> None:
    """The survivor's owners decide what is pinned there."""
    duplicate.topics.update(community=survivor, pinned=False)
    reports.move(duplicate, survivor)
    notifications.move(duplicate, survivor)


def _contents(ids: Sequence[int]) -> list[Content]:
    posts = Post.objects.filter(pk__in=ids, deleted=False)
    return list(map(moderating.content_of, posts.select_related("author", "topic__community")))


def _require_moderator(actor: User, item: Item) -> None:
    require_manager(actor, Community.objects.get(pk=item.pk))


def _withdraw_hidden_topics(people: Sequence[int], suspended: bool) -> None:
    if suspended:
        theirs = Topic.objects.filter(author__in=Among(people)).values_list("pk", flat=True)
        notifications.withdraw(map(rules.thread_key, theirs))
