"""The words and the links in a text."""

import html
import re
import unicodedata
import zlib
from collections.abc import Iterable
from itertools import pairwise

BITS = 18
WIDTH = 2**BITS

_WORD = re.compile(r"[^\W\d_]+")
# Without its scheme a host needs “www.” or a path, or every missing space would be a link.
_HOST = r"(?:[\w-]{1,63}\.){1,6}[^\W\d_]{2,24}"
_LINK = re.compile(
    rf"https?://(?:www\.)?([\w.-]{{1,253}})\S*|(?<![\w.@-])(?:www\.({_HOST})|({_HOST})/)\S*"
)
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


def plain(text: str) -> str:
    """Without the disguises of case, wide or fancy letters, and characters that do not show."""
    text = unicodedata.normalize("NFKC", html.unescape(text))
    return " ".join(_UNSEEN.sub("", text).casefold().split())


def hosts(text: str) -> list[str]:
    """The host of each link in plain text."""
    return ["".join(found).strip(".") for found in _LINK.findall(text)]


def unlinked(text: str) -> str:
    return _LINK.sub("http", text)


def words(text: str) -> list[str]:
    """The words of plain text, and then each pair of neighbours."""
    single = _WORD.findall(unlinked(text))
    return single + list(map(" ".join, pairwise(single)))


def domains(text: str) -> list[str]:
    """Each linked host and what it lies under, as in a.example.org, .example.org and .org."""
    return [name for host in hosts(text) for name in (host, *_parents(host))]


def columns(tokens: Iterable[str]) -> list[int]:
    """Where a model keeps each one's weight."""
    return [zlib.crc32(token.encode()) % WIDTH for token in tokens]


def _parents(host: str) -> list[str]:
    labels = host.split(".")
    return ["." + ".".join(labels[-count:]) for count in (2, 1)]
