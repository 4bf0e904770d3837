"""The names of communities in paths."""

import re
import secrets
from hashlib import sha256

from django.utils.text import slugify

_FITS_A_PATH = re.compile(r"[A-Za-z0-9_-]+")
_DERIVED = re.compile(r".*--[0-9a-f]{16}")


def slug_for_key(key: str) -> str:
    """An imported key as it is, if a path can hold it. No two keys share a slug."""
    if _FITS_A_PATH.fullmatch(key) and not _DERIVED.fullmatch(key):
        return key
    return f"{_readable(key)}--{sha256(key.encode()).hexdigest()[:16]}"


def new_key(title: str) -> str:
    """Always with a random ending: a counter would give away a private community's name."""
    return f"{_readable(title)}-{secrets.token_hex(4)}"


def _readable(text: str) -> str:
    return slugify(text)[:50].strip("-") or "community"
