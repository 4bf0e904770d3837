"""What the catalogue says of one course, read with statements that are compiled once."""

from html import escape
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from courses import cards
from courses.catalogue.codes import key_of
from courses.catalogue.links import Link
from courses.catalogue.models import Attribute, Course, Listing, Mention
from courses.catalogue.models.course import page_of
from recommender.sql import compiled, instance_of


class Names(NamedTuple):
    other_codes: list[str]
    # Other courses that had one of its numbers before it, and after it.
    earlier: list[Link]
    later: list[Link]


def find(code: str) -> Course:
    """`Course.objects.find`, but quick for the slug, which is what every link holds."""
    rows = [] if "\0" in code else _by_slug(slug=code)
    if not rows:
        return Course.objects.find(code)
    return instance_of(Course, rows[0])


def credits_of(course: Course) -> str:
    """Such as “1–4 credits, repeatable”. Empty if the catalogue does not say."""
    words = [cards.credits_of(course.least_credits, course.most_credits, get_language())]
    if course.repeat_limit:
        words.append(_("repeatable up to %g") % course.repeat_limit)
    elif course.repeatable:
        words.append(_("repeatable"))
    return ", ".join(filter(None, words))


def names_of(course: Course) -> Names:
    rows = _same_numbers(course=course.pk)
    own = {key: since for key, since, _code, pk, *_rest in rows if pk == course.pk}
    main = key_of(course.key)
    codes: dict[str, None] = {}
    earlier: dict[Link, None] = {}
    later: dict[Link, None] = {}
    for key, since, code, pk, title, slug, until in rows:
        if pk != course.pk:
            (earlier if since < own[key] else later)[Link(code, title, page_of(slug), pk)] = None
        elif key != main and until is None:
            codes[code] = None
    return Names([*codes], [*earlier], [*later])


def attributes_of(course: Course) -> list[str]:
    return [name for (name,) in _attributes(course=course.pk)]


def unlocked_by(course: Course) -> list[Link]:
    """The courses whose prerequisites name it, under any code that means it today.

    Those of its own subject come first.
    """
    subject = f"{course.subject} "
    rows = sorted(set(_naming(course=course.pk)), key=lambda r: (not r[0].startswith(subject), r))
    return [Link(key, title, page_of(slug), pk) for key, title, slug, pk in rows if pk != course.pk]


def as_items(links: list[Link]) -> SafeString:
    """List items. A course may unlock a hundred others, which a template's loop draws slowly."""
    return SafeString(
        "".join(
            f'<li><a href="{escape(link.url)}"><span class="code">{escape(link.code)}</span> '
            f"{escape(link.title) if link.title != link.code else ''}</a>"
            f"{link.note and f'<small>{escape(link.note)}</small>'}</li>"
            for link in links
        )
    )


@compiled
def _by_slug(*, slug: str) -> QuerySet[Any, Any]:
    return Course.objects.filter(slug=slug).values_list()


@compiled
def _same_numbers(*, course: int) -> QuerySet[Any, Any]:
    keys = Listing.objects.filter(course=course).values("key")
    listings = Listing.objects.filter(key__in=keys).order_by("code", "since")
    return listings.values_list(
        "key", "since", "code", "course", "course__title", "course__slug", "until"
    )


@compiled
def _attributes(*, course: int) -> QuerySet[Any, Any]:
    return Attribute.objects.filter(courses=course).values_list("name")


@compiled
def _naming(*, course: int) -> QuerySet[Any, Any]:
    keys = Listing.objects.current().filter(course=course).values("key")
    mentions = Mention.objects.filter(
        key__in=keys, role=Mention.Role.PREREQUISITE, course__retired=False
    )
    return mentions.values_list("course__key", "course__title", "course__slug", "course")
