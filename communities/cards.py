"""Communities as components/card.html shows them."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import QuerySet
from django.utils.translation import get_language, ngettext

from commons.content.tiles import tile_url
from communities.domain import DOMAIN
from communities.models import Membership
from communities.models.community import page_of
from communities.symbols import icon_for
from recommender.models import Viewer
from recommender.serving import Card
from recommender.serving.filters import card_rows


def rows_for(communities: QuerySet[Any], viewer: Viewer, *more: Any) -> QuerySet[Any, Any]:
    """A query for what `from_rows` needs, still open to slicing."""
    return card_rows(communities, DOMAIN, viewer, *more)


def from_rows(rows: Iterable[tuple[Any, ...]]) -> list[dict[str, Any]]:
    return from_items(dict(zip(DOMAIN.card_columns, row, strict=True)) for row in rows)


def from_items(items: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    language = get_language()
    return [_card(item, language) for item in items]


def from_recommended(cards: Iterable[Card]) -> list[dict[str, Any]]:
    language = get_language()
    return [
        _card(card.item, language)
        | {"reason": card.reason, "source": card.source, "token": card.token}
        for card in cards
    ]


def _card(item: Mapping[str, Any], language: str) -> dict[str, Any]:
    return {
        **item,
        "url": page_of(item["slug"]),
        "image": image_url(item["slug"], item["picture"], item["title"], item["category"] or ""),
        "members": _members(item["size"], language),
        "joined": item["standing"] == Membership.State.MEMBER,
        "banned": item["standing"] == Membership.State.BANNED,
        "offer": _offer(item["standing"], item["visibility"], item["archived"]),
        "reason": "",
        "token": "",
    }


@cache
def _offer(standing: int | None, visibility: str, archived: bool) -> str:
    """What the join button does. Empty when there is nothing that it could do."""
    state = Membership.State
    if standing in (state.MEMBER, state.REQUESTED):
        return "leave" if standing == state.MEMBER else "withdraw"
    if archived or standing == state.BANNED:
        return ""
    if standing == state.INVITED:
        return "join"
    return {"public": "join", "moderated": "ask"}.get(visibility, "")


@lru_cache(maxsize=8192)
def image_url(slug: str, picture: str, title: str, category: str) -> str:
    if picture:
        return f"{page_of(slug)}picture/{picture}"
    return tile_url(title, icon_for(title, category))


@lru_cache(maxsize=4096)
def _members(count: int, language: str) -> str:
    return ngettext("%(count)s member", "%(count)s members", count) % {"count": intcomma(count)}
