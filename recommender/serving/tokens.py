"""Tokens that prove which card of which list someone was shown."""

import hmac
import re
import secrets
import struct
import time
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from functools import lru_cache
from hashlib import shake_128
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac

LIFETIME_SECONDS = 24 * 3600

_TOKEN = re.compile(r"((?:[0-9a-f]{1,16}\.){5,6}[0-9a-f]{1,16})\.([\w-]{16})", re.ASCII)
_MARK = struct.Struct(">IbbbB")


class Mark(NamedTuple):
    """A card's part in an experiment. `algorithms.tallies.Act` explains the fields."""

    experiment: int
    arm: int
    rival: int
    higher: int
    in_base: bool
    in_target: bool


class Shown(NamedTuple):
    """What a token says."""

    place: int
    # 0 when the showing was not counted.
    visitor: int
    issued: int
    nonce: int
    position: int
    item: int
    mark: Mark | None = None


def new_list(place: int, visitor: int | None) -> str:
    """The id of one showing: what it is about, to whom, and when."""
    return f"{place:x}.{visitor or 0:x}.{int(time.time()):x}.{secrets.token_hex(3)}"


def for_card(list_id: str, position: int, item: int) -> str:
    card = f"{list_id}.{position:x}.{item:x}"
    return f"{card}.{signature(card)}"


def for_cards(list_id: str, first: int, items: list[int], marks: Sequence[Mark] = ()) -> list[str]:
    """A page's tokens. Marks are encrypted, so that nobody sees which method picked a card."""
    if not marks:
        return [for_card(list_id, position, item) for position, item in enumerate(items, first)]
    key, signed = digest(f"marks {list_id}"), []
    for position, (item, mark) in enumerate(zip(items, marks, strict=True), first):
        plain = int.from_bytes(_MARK.pack(*mark[:4], mark.in_base + 2 * mark.in_target))
        card = f"{list_id}.{position:x}.{item:x}.{plain ^ _pad(key, position, item):016x}"
        signed.append(f"{card}.{signature(card)}")
    return signed


def read(token: str) -> Shown | None:
    """None for a token that is forged, damaged or too old."""
    match = _TOKEN.fullmatch(token)
    if not match or not hmac.compare_digest(match[2], signature(match[1])):
        return None
    fields = match[1].split(".")
    place, visitor, issued, nonce, position, item, *sealed = (int(each, 16) for each in fields)
    mark = None
    if sealed:
        plain = sealed[0] ^ _pad(digest(f"marks {'.'.join(fields[:4])}"), position, item)
        experiment, arm, rival, higher, held = _MARK.unpack(plain.to_bytes(_MARK.size))
        mark = Mark(experiment, arm, rival, higher, bool(held & 1), bool(held & 2))
    shown = Shown(place, visitor, issued, nonce, position, item, mark)
    return shown if time.time() - shown.issued < LIFETIME_SECONDS else None


def digest(text: str) -> bytes:
    # Django's Signer derives its key again on every call, and a grid has a dozen cards.
    keyed = _keyed(settings.SECRET_KEY).copy()
    keyed.update(text.encode(errors="replace"))
    return keyed.digest()


def _pad(key: bytes, position: int, item: int) -> int:
    return int.from_bytes(shake_128(b"%b %d %d" % (key, position, item)).digest(_MARK.size))


def signature(card: str) -> str:
    return urlsafe_b64encode(digest(card)[:12]).decode()


@lru_cache(maxsize=1)
def _keyed(secret: str) -> hmac.HMAC:
    key = salted_hmac(__name__, "cards", secret, algorithm="sha256").digest()
    return hmac.new(key, digestmod="sha256")
