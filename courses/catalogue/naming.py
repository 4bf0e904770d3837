"""Courses' keys and slugs, and the rows that a new course starts with."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256

from django.utils.text import slugify

from courses.catalogue import codes, terms
from courses.catalogue.models import CATALOGUE, Course, Listing
from recommender import sql
from recommender.models import Catalogue, Category, Item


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
    subjects = {pk: code.subject for pk, code in zip(ids, parsed, strict=True) if code.subject}
    category = categories_for(subjects.values())
    links = {"item_id": [*subjects], "category_id": [category[name] for name in subjects.values()]}
    sql.insert(Item.categories.through, links)


def categories_for(subjects: Iterable[str]) -> dict[str, int]:
    """The id of each subject's category, which is created if it is new."""
    keys = {name: Category.key_of(name) for name in subjects}
    catalogue = Catalogue.objects.get(key=CATALOGUE)
    owner = [catalogue.pk] * len(keys)
    sql.insert(Category, {"name": [*keys], "key": [*keys.values()], "catalogue_id": owner})
    ids = dict(catalogue.categories.values_list("key", "pk"))
    return {name: ids[key] for name, key in keys.items()}


def names_of(code: str, until: int | None) -> tuple[str, str]:
    """The key and slug of a course with this main listing. A retired one leaves the code free."""
    if until is None:
        return code, slug_for(code)
    term = terms.name_of(until)
    return f"{code} (before {term})", f"{slug_for(code)}--before-{slugify(term)}"


def current_keys(keys: Sequence[str]) -> dict[str, str]:
    """For each code that is not its course's key, that key."""
    spelled = {key: codes.key_of(key) for key in keys}
    listings = Listing.objects.current().filter(key__in=sql.Among([*spelled.values()], text=True))
    known = dict(listings.values_list("key", "course__key"))
    # The first spelling of a new code stands for the others.
    main = {key: known.setdefault(same, codes.parse(key).text) for key, same in spelled.items()}
    return {key: other for key, other in main.items() if other != key}


def respell(code: codes.Code) -> None:
    """Gives a code that was first seen in an opaque spelling its subject and number."""
    spelling = {"code": code.text, "subject": code.subject, "number": code.number}
    Listing.objects.filter(key=code.key).update(**spelling)
