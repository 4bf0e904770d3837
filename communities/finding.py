"""Finding communities and discussions by their words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from communities import cards
from communities.discussions.listing import blocked_by
from communities.domain import DOMAIN
from communities.models import Post, Topic
from communities.models.community import page_of
from communities.search_indexes import POSTS, TOPICS
from recommender.models import ANONYMOUS, Item, Viewer
from recommender.search import MAX_RESULTS, Like, Scope, search
from recommender.search.alike import nearly_same
from recommender.search.items import Found, find_items
from recommender.search.snippets import Marker
from recommender.search.spelling import Titles
from recommender.serving.filters import normalised
from recommender.sql import Among, compiled

LOOK_ALIKES = 5

_ABOUT_TOPIC = ("last_number", "community__key", "community__slug", "community__title")
# Enough of Markdown to keep a snippet readable: a link's target, emphasis, a line's marker, and a
# table's rule and outer bars.
_MARKUP = re.compile(
    r"!?\[([^][]*)\]\([^()\s]*\)|[*`]+|~~|^ {0,3}(?:#+ |> ?|- )|^\|[-:| ]*$|^\| | \|$", re.MULTILINE
)


def find_communities(viewer: Viewer, text: str, limit: int) -> list[dict[str, Any]]:
    """The cards of the listed communities that hold every word of `text`, best first."""
    return cards.from_rows(found.card for found in find_items(DOMAIN, viewer, text, limit))


def community_results(
    viewer: Viewer, text: str, limit: int, offset: int, tag: str = ""
) -> list[dict[str, Any]]:
    """Cards with the matches marked. Without a tag, the viewer's private communities too."""
    filters = normalised({"tag": tag})
    found = find_items(DOMAIN, viewer, text, limit, offset, own_private=not tag, filters=filters)
    return _marked(found, text)


def look_alikes(viewer: Viewer, title: str, text: str = "") -> list[dict[str, Any]]:
    """The listed communities that a new one might duplicate. Those of nearly its name lead."""
    found = _marked(find_items(DOMAIN, viewer, Like(title, text), 4 * LOOK_ALIKES), title)
    for card in found:
        card["same_name"] = nearly_same(title, card["title"])
    return sorted(found, key=lambda card: not card["same_name"])[:LOOK_ALIKES]


def _marked(results: list[Found], text: str) -> list[dict[str, Any]]:
    marker, found = Marker(text), cards.from_rows(result.card for result in results)
    for card, result in zip(found, results, strict=True):
        card["heading"] = marker.marked(card["title"])
        card["snippet"] = marker.snippet(result.text)
        card["private"] = result.visibility == Item.Visibility.PRIVATE
    return found


def discussion_results(
    viewer: Viewer, text: str, limit: int, offset: int, community: int | None = None
) -> list[dict[str, Any]]:
    """Topics whose title matches, then the matching posts of other topics, newest first.

    Staff reach into a private community only by searching within it.
    """
    within = {"community": community} if community else {}
    viewer = viewer if community else Viewer(viewer.person_id)
    end = min(offset + limit, MAX_RESULTS)
    topics = [hit.id for hit in search(_TOPICS, viewer, text, end, **within)]
    posts = search(_POSTS, viewer, text, end - len(topics), besides=topics, **within)
    shown_posts = [hit.id for hit in posts[max(offset - len(topics), 0) :]]
    marker = Marker(text)
    return [
        *(_result(marker, Topic, *row) for row in _rows(_topic_rows, viewer, topics[offset:])),
        *(_result(marker, Post, *row) for row in _rows(_post_rows, viewer, shown_posts)),
    ]


def topic_titles(viewer: Viewer, **within: int) -> Titles:
    """Only open discussions lend their words to corrections, even for a private one's members."""
    return Titles(_OPEN_TOPICS, viewer, within)


def _open_topics(viewer: Viewer, **within: int) -> QuerySet[Topic]:
    return Topic.objects.visible_to(ANONYMOUS).filter(~blocked_by(viewer), **within)


def _topics(viewer: Viewer, **within: int) -> QuerySet[Topic]:
    return Topic.objects.visible_to(viewer).filter(~blocked_by(viewer), **within)


def _posts(viewer: Viewer, besides: list[int], community: int | None = None) -> QuerySet[Post]:
    posts = (
        Post.objects.visible_to(viewer)
        .filter(~blocked_by(viewer))
        .exclude(topic__in=Among(besides))
    )
    return posts.filter(topic__community=community) if community else posts


_TOPICS, _POSTS = Scope(TOPICS, _topics), Scope(POSTS, _posts)
_OPEN_TOPICS = Scope(TOPICS, _open_topics)


def _rows(query: Any, viewer: Viewer, ids: list[int]) -> Iterable[tuple[Any, ...]]:
    rows = query(viewer.is_staff, person=viewer.person_id, ids=ids) if ids else []
    return sorted(rows, key=lambda row: ids.index(row[0]))


@compiled
def _topic_rows(is_staff: bool, *, person: int | None, ids: list[int]) -> QuerySet[Any, Any]:
    opening = Post.objects.shown().filter(topic=OuterRef("pk"), number=1).values("text")
    topics = Topic.objects.visible_to(Viewer(person, is_staff)).filter(pk__in=Among(ids))
    return topics.values_list("pk", "id", "title", Subquery(opening), *_ABOUT_TOPIC)


@compiled
def _post_rows(is_staff: bool, *, person: int | None, ids: list[int]) -> QuerySet[Any, Any]:
    posts = Post.objects.visible_to(Viewer(person, is_staff)).filter(pk__in=Among(ids))
    its = (f"topic__{name}" for name in _ABOUT_TOPIC)
    return posts.values_list("pk", "topic", "topic__title", "text", *its)


def _result(marker: Marker, model: type[Topic | Post], pk: int, *row: Any) -> dict[str, Any]:
    topic, title, text, posts, key, slug, community = row
    title = title or _("Untitled topic")
    return {
        "topic": topic,
        "post": pk if model is Post else None,
        "title": title,
        "url": model(pk=pk).get_absolute_url(),
        "heading": marker.marked(title),
        "snippet": marker.snippet(_MARKUP.sub(r"\1", text or "")),
        "length": _length(posts, get_language()),
        "community": {"key": key, "title": community, "url": page_of(slug)},
    }


@lru_cache(maxsize=1024)
def _length(posts: int, language: str) -> str:
    return ngettext("%(count)s post", "%(count)s posts", posts) % {"count": posts}
