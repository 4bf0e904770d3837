"""Tokens that prove which card of which list someone was shown."""

import hmac
import re
import secrets
import time
from base64 import urlsafe_b64encode
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac

LIFETIME_SECONDS = 24 * 3600

_TOKEN = re.compile(r"((?:[0-9a-f]{1,16}\.){5}[0-9a-f]{1,16})\.([\w-]{16})", re.ASCII)


class Shown(NamedTuple):
    """What a token says."""

    place: int
    # 0 when the showing was not counted.
    visitor: int
    issued: int
    nonce: int
    position: int
    item: int


def new_list(place: int, visitor: int | None) -> str:
    """The id of one showing: what it is about, to whom, and when."""
    return f"{place:x}.{visitor or 0:x}.{int(time.time()):x}.{secrets.token_hex(3)}"


def for_card(list_id: str, position: int, item: int) -> str:
    card = f"{list_id}.{position:x}.{item:x}"
    return f"{card}.{_signature(card)}"


def read(token: str) -> Shown | None:
    """None for a token that is forged, damaged or too old."""
    match = _TOKEN.fullmatch(token)
    if not match or not hmac.compare_digest(match[2], _signature(match[1])):
        return None
    shown = Shown(*(int(number, 16) for number in match[1].split(".")))
    return shown if time.time() - shown.issued < LIFETIME_SECONDS else None


def digest(text: str) -> bytes:
    # Django's Signer derives its key again on every call, and a grid has a dozen cards.
    return hmac.digest(_key(settings.SECRET_KEY), text.encode(errors="replace"), "sha256")


def _signature(card: str) -> str:
    return urlsafe_b64encode(digest(card)[:12]).decode()


@lru_cache(maxsize=1)
def _key(secret: str) -> bytes:
    return salted_hmac(__name__, "cards", secret, algorithm="sha256").digest()
