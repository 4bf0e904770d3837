"""Tokens that prove which card of which list someone was shown."""

import hmac
import secrets
import time
from base64 import urlsafe_b64encode
from functools import lru_cache

from django.conf import settings
from django.utils.crypto import salted_hmac

from recommender.models import Viewer


def new_list(subject_id: int, viewer: Viewer) -> str:
    """The id of one showing: what it is about, to whom, and when."""
    return f"{subject_id:x}.{viewer.person_id or 0:x}.{int(time.time()):x}.{secrets.token_hex(4)}"


def for_card(list_id: str, position: int, item_id: int) -> str:
    card = f"{list_id}.{position:x}.{item_id:x}"
    return f"{card}.{_signature(card)}"


def _signature(card: str) -> str:
    # Django's Signer derives its key again on every call, and a grid has a dozen cards.
    digest = hmac.digest(_key(settings.SECRET_KEY), card.encode(), "sha256")
    return urlsafe_b64encode(digest[:12]).decode()


@lru_cache(maxsize=1)
def _key(secret: str) -> bytes:
    return salted_hmac(__name__, "cards", secret, algorithm="sha256").digest()
