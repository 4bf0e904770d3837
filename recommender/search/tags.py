"""Searching the tags that listed items carry. The answer is the same for every viewer."""

from functools import cache

from recommender.models import ANONYMOUS
from recommender.search.engine import search
from recommender.search.index import TAGS, Scope
from recommender.search.spelling import Titles
from recommender.tags.finding import Domains, Found, counted, in_use, main_ids


def find_tags(domains: Domains, text: str, limit: int, offset: int = 0) -> list[Found]:
    """First the tag that the text names, perhaps by a synonym."""
    hits = [hit.id for hit in search(_scope(domains), ANONYMOUS, text, offset + limit)]
    own = main_ids(domains, text)
    if own and own[0] not in hits and not counted(domains, own):
        own = []
    return counted(domains, list(dict.fromkeys(own + hits))[offset : offset + limit])


def tag_titles(domains: Domains) -> Titles:
    return Titles(_scope(domains))


@cache
def _scope(domains: Domains) -> Scope:
    return Scope(TAGS, lambda viewer: in_use(domains), ("-reach", "key"))
