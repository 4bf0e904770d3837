"""The row that a new course starts with."""

import re
from collections.abc import Sequence
from hashlib import sha256

from django.utils.text import slugify

from courses.catalogue import codes
from courses.catalogue.models import Course, Listing
from recommender import sql


def slug_for(key: str) -> str:
    """`CS-225` for CS 225. No two keys share a slug."""
    if re.fullmatch(r"[A-Za-z0-9]+(?: [A-Za-z0-9]+)*", key):
        return key.replace(" ", "-")
    return f"{slugify(key)[:50].strip('-') or 'course'}--{sha256(key.encode()).hexdigest()[:12]}"


def adopt(ids: Sequence[int], keys: Sequence[str]) -> None:
    """Makes new items courses, each with one listing. No listing may have their keys yet."""
    parsed = [codes.parse(key) for key in keys]
    parts = {name: [getattr(code, name) for code in parsed] for name in ("subject", "number")}
    slugs, levels = list(map(slug_for, keys)), [codes.level_of(code.number) for code in parsed]
    sql.insert(Course, {"item_id": ids, "slug": slugs, "level": levels, **parts})
    sql.insert(Listing, {"course_id": ids, "code": keys, "key": [c.key for c in parsed], **parts})


def current_keys(keys: Sequence[str]) -> dict[str, str]:
    """For each code that is not its course's key, that key."""
    spelled = {key: codes.key_of(key) for key in keys}
    listings = Listing.objects.current().filter(key__in=sql.Among([*spelled.values()], text=True))
    known = dict(listings.values_list("key", "course__key"))
    # The first spelling of a new code stands for the others.
    main = {key: known.setdefault(same, codes.parse(key).text) for key, same in spelled.items()}
    return {key: other for key, other in main.items() if other != key}
