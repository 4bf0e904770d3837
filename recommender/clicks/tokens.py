"""Tokens that prove that a search showed an item, for which query, and to whom.

The query travels in the token, so nothing that is typed is stored unless it leads to a click.
"""

import hmac
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from recommender.clicks.queries import normal
from recommender.serving.tokens import LIFETIME_SECONDS, digest, signature

# Keeps a token under 200 characters. A longer query is left out, and its clicks do not count.
MAX_BYTES = 100

_TOKEN = re.compile(r"(s(?:\.[0-9a-f]{1,16}){3}\.[\w-]{0,140})\.([\w-]{16})", re.ASCII)


class Offer(NamedTuple):
    query: str
    item: int
    person: int | None


def tokens_for(text: str, person: int | None, items: list[int]) -> list[str]:
    query, issued = normal(text).encode(), int(time.time())
    packed = urlsafe_b64encode(query if len(query) <= MAX_BYTES else b"").decode().rstrip("=")
    bodies = (
        f"s.{issued:x}.{item:x}.{(person or 0) ^ _pad(issued, item, packed):x}.{packed}"
        for item in items
    )
    return [f"{body}.{signature(body)}" for body in bodies]


def read(token: str) -> Offer | None:
    """None for a token that is forged, too old, or not a search's."""
    match = _TOKEN.fullmatch(token)
    if not match or not hmac.compare_digest(match[2], signature(match[1])):
        return None
    _mark, *numbers, packed = match[1].split(".")
    issued, item, sealed = (int(number, 16) for number in numbers)
    if not packed or time.time() - issued >= LIFETIME_SECONDS:
        return None
    query = urlsafe_b64decode(packed + "==").decode()
    return Offer(query, item, sealed ^ _pad(issued, item, packed) or None)


def _pad(issued: int, item: int, packed: str) -> int:
    """So that a link that is passed on does not say who searched."""
    return int.from_bytes(digest(f"searcher {issued} {item} {packed}")[:6])
